package shell

import (
	"slices"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/internal/secret"
)

// withoutSecrets hides credentials in the events that may quote the user's code or values.
func withoutSecrets(e event.Event) event.Event {
	switch e := e.(type) {
	case event.Note:
		e.Text = secret.HideShown(e.Text)
		return e
	case event.Error:
		e.Text = secret.HideShown(e.Text)
		return e
	case event.Message:
		e.Text = secret.HideShown(e.Text)
		return e
	case event.Code:
		e.Source = secret.Hide(e.Source)
		return e
	case event.Declared:
		e.Summary = secret.HideShown(e.Summary)
		return e
	case event.Value:
		e.Text = secret.InEnvironment().Hide(e.Text)
		return e
	case event.Table:
		return tableWithout(secret.InEnvironment(), e)
	case event.Trace:
		e.Tables = tablesWithout(secret.InEnvironment(), e.Tables)
		return e
	}
	return e
}

func changed[T any](old []T, change func(T) T) []T {
	fresh := slices.Clone(old)
	for i := range fresh {
		fresh[i] = change(fresh[i])
	}
	return fresh
}

func tablesWithout(values secret.Values, tables []event.Table) []event.Table {
	return changed(tables, func(t event.Table) event.Table { return tableWithout(values, t) })
}

// tableWithout hides values before a table is laid out, so that its columns stay straight.
func tableWithout(values secret.Values, t event.Table) event.Table {
	if values == nil {
		return t
	}
	t.Narrower = changed(t.Narrower, func(tables []event.Table) []event.Table { return tablesWithout(values, tables) })
	t.Columns = changed(t.Columns, func(column event.Column) event.Column {
		column.Cells = changed(column.Cells, func(cell event.Cell) event.Cell {
			if cell.Text = values.Hide(cell.Text); cell.List != nil {
				cell.List = &event.List{First: changed(cell.List.First, values.Hide), Total: cell.List.Total}
			}
			return cell
		})
		return column
	})
	return t
}
