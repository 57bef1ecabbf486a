package session

import "github.com/gospark-shell/gospark/repl/internal/golang/check"

// Write returns the one function that a cell declares, and lets nobody see that cell. It may be called while another runs.
// Besides its own names the function has only some packages, by their import paths.
func (s *Session) Write(c Cell, packages map[string]string) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	uses := map[string]*check.Decl{}
	for name, path := range packages {
		uses[name] = s.scope.Package(path)
	}
	r, err := s.enterWritten(c, uses)
	if err != nil {
		return nil, err
	}
	f := r.linked[0].Declared[0].Storage.Interface()
	r.uses, r.linked = s.references(uses), nil
	return f, nil
}
