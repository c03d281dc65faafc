package expr

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/doc"
)

// A Code is a value that holds an expression or placeholders, with the names that
// it may use. It need not compile.
type Code struct {
	At       doc.Value
	Scope    Scope
	Template bool
}

// A Completion is what may stand at the end of an unfinished expression.
type Completion struct {
	Typed  string // the start of the name
	Holder Read   // whose fields the Names are; the zero Read for those of the scope
	Names  []string
	Usages map[string]string // of the Names that are functions
}

// Complete returns what may follow the start of a text in c's place. In a template's
// prose, ok is false.
func (c Code) Complete(before string) (_ Completion, ok bool) {
	if c.Template {
		if before, ok = openPlaceholder(before); !ok {
			return Completion{}, false
		}
	}
	var done Completion
	if quote := openQuote(before); quote >= 0 {
		done.Typed = before[quote+1:]
		if rest, isKey := strings.CutSuffix(before[:quote], "["); isKey {
			done.Holder = chainAtEnd(rest)
			done.Names = c.Scope.fields(done.Holder)
		}
		return done, true
	}
	before, done.Typed = cutName(before)
	if rest, isField := strings.CutSuffix(before, "."); isField && !strings.HasSuffix(rest, ".") {
		done.Holder = chainAtEnd(strings.TrimSuffix(rest, "?"))
		done.Names = slices.DeleteFunc(c.Scope.fields(done.Holder), func(name string) bool { return !isName(name) })
	} else if done.Typed == "" || isName(done.Typed) {
		done.Usages = c.Scope.usages()
		done.Names = append(c.Scope.names(), slices.Sorted(maps.Keys(done.Usages))...)
	}
	return done, true
}

// fields asks a variable what it would have taken in place of a name that nothing has.
func (s Scope) fields(holder Read) []string {
	for _, v := range slices.Backward(slices.Concat(s.Globals, s.Vars)) {
		if v.Name != holder.Name || v.Name == "" {
			continue
		}
		if v.Check != nil {
			if unknown := v.Check(holder.Path.Child("\x00")); unknown != nil && unknown.Known != nil && unknown.Step == len(holder.Path.Steps) {
				return slices.Clone(unknown.Known())
			}
		}
		break
	}
	return nil
}

func (s Scope) usages() map[string]string {
	usages := map[string]string{}
	for _, b := range builtins() {
		usages[b.name()] = b.usage
	}
	for name, f := range s.Funcs {
		usages[name] = name + "(" + strings.Join(f.Params, ", ") + ")"
	}
	return usages
}

// openPlaceholder returns what follows the brace that a text leaves open.
func openPlaceholder(text string) (inside string, ok bool) {
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, "{{"):
			i++
		case rest[0] == '{':
			size := placeholderSize(rest)
			if size < 0 {
				return rest[1:], true
			}
			i += size - 1
		}
	}
	return "", false
}

// chainAtEnd reads a name and its fields from the end of a text. It returns the zero
// Read if something else ends it.
func chainAtEnd(text string) Read {
	var steps []doc.Step
	for {
		if open := openBracket(text); open >= 0 {
			step, key := doc.Step{Op: doc.AnyMember}, text[open+1:len(text)-1]
			if len(key) > 1 && quotedSize(key) == len(key) {
				step = doc.Step{Name: key[1 : len(key)-1]}
			}
			text, steps = text[:open], append(steps, step)
			continue
		}
		rest, name := cutName(text)
		rest, isField := strings.CutSuffix(rest, ".")
		switch {
		case name == "":
			return Read{}
		case !isField || strings.HasSuffix(rest, "."):
			slices.Reverse(steps)
			return Read{name, doc.Path{Steps: steps}}
		}
		text, steps = strings.TrimSuffix(rest, "?"), append(steps, doc.Step{Name: name})
	}
}

// openBracket returns the place of the "[" that a text's last character closes, or -1.
func openBracket(text string) int {
	for i, depth := len(text)-1, 0; i >= 0 && strings.HasSuffix(text, "]"); i-- {
		switch text[i] {
		case ']':
			depth++
		case '[':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func inName(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// cutName cuts the letters and digits from the end of a text.
func cutName(text string) (rest, name string) {
	rest = strings.TrimRightFunc(text, inName)
	return rest, text[len(rest):]
}

func isName(text string) bool {
	rest, name := cutName(text)
	return rest == "" && name != "" && (name[0] < '0' || name[0] > '9')
}
