package notebook

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// KernelName is the name under which Jupyter knows the shell.
const KernelName = "gospark"

// KernelSpec returns what Jupyter shows of the shell in its menus.
func KernelSpec() map[string]any {
	return map[string]any{"display_name": "Spark RDDs (Go, Scala, Java, Python)", "language": "go"}
}

// LanguageInfo returns what tells Jupyter how to highlight and export cells.
func LanguageInfo() map[string]any {
	return map[string]any{"name": "go", "mimetype": "text/x-go", "file_extension": ".gos", "codemirror_mode": "go", "pygments_lexer": "go"}
}

// FormatJupyter writes a Jupyter notebook. A cell without Source gives only its Prose.
func FormatJupyter(cells []Cell) string {
	spec := KernelSpec()
	spec["name"] = KernelName
	top := object{"nbformat": encode(4, ""), "metadata": encode(map[string]any{"kernelspec": spec, "language_info": LanguageInfo()}, "")}
	all := []object{}
	for _, c := range cells {
		if c.Kept != nil {
			top, all = maps.Clone(c.Kept.top), append(all, c.Kept.Before...)
		} else if c.Prose != "" {
			all = append(all, object{"cell_type": encode("markdown", ""), "metadata": encode(object{}, ""), "source": encodeLines(c.Prose)})
		}
		if c.Source != "" {
			all = append(all, c.object(top.language()))
		}
	}
	const withIDs = 5 // the first minor version in which cells have them
	var minor int
	_ = json.Unmarshal(top["nbformat_minor"], &minor) // else it stays 0
	top["nbformat_minor"], top["cells"] = encode(max(minor, withIDs), ""), encode(identified(all), "")
	return string(encode(top, "")) + "\n"
}

func encodeLines(text string) json.RawMessage { return encode(slices.Collect(strings.Lines(text)), "") }

func (c Cell) object(kernel Language) object {
	cell := object{"cell_type": encode("code", ""), "metadata": encode(c.metadata(kernel), "")}
	if c.Kept != nil && c.Kept.own != nil {
		cell = maps.Clone(c.Kept.own)
	}
	var count *int
	if c.Number > 0 {
		count = &c.Number
	}
	cell["source"], cell["execution_count"], cell["outputs"] = encodeLines(c.Source), encode(count, ""), encode(storedOutputs(c.Results, count), "")
	return cell
}

func (c Cell) metadata(kernel Language) map[string]any {
	metadata := map[string]any{}
	var tags []string
	if c.Mark != "" {
		tags = append(tags, string(c.Mark))
	}
	if c.Directions().Fails {
		tags = append(tags, failsTag)
	}
	if tags != nil {
		metadata["tags"] = tags
	}
	own := cellMetadata{File: c.From.File, Line: c.From.Line}
	if c.Language != Go || kernel == Python {
		own.Language = c.Language
	}
	if own != (cellMetadata{}) {
		metadata["gospark"] = own
	}
	return metadata
}

// identified gives an id to each cell that has none, or has one that another has.
func identified(cells []object) []object {
	taken, given := map[string]bool{}, map[string]bool{}
	for _, cell := range cells {
		taken[string(cell["id"])] = true
	}
	fresh := 0
	for i, cell := range cells {
		id := string(cell["id"])
		if id == "" || given[id] {
			for id == "" || taken[id] {
				fresh++
				id = fmt.Sprintf(`"cell-%d"`, fresh)
			}
			cells[i] = maps.Clone(cell)
			cells[i]["id"] = json.RawMessage(id)
		}
		given[id] = true
	}
	return cells
}
