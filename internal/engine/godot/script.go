package godot

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format/script"
)

// A code is a string in its script, which is split into tokens again if it is asked about.
type code struct {
	script.String
	script func() *script.Script // gives nil if it does not compile
	intent intent                // once it is known
}

// tokensOf returns what splits a script at its first call.
func tokensOf(file *doc.File) func() *script.Script {
	return sync.OnceValue(func() *script.Script {
		if tokens, fault := script.Scan(file); fault == nil {
			return tokens
		}
		return nil
	})
}

// readScript reads GDScript or C#. One that does not compile is the compiler's to report.
func (s *source) readScript() {
	s.script, s.file.Literal = tokensOf(s.file), script.Literal
	s.mentions = s.scriptMentions(s.file, s.script)
}

// addBuiltInScript adds the mentions of the GDScript that is the text of a property.
func (s *source) addBuiltInScript(whole mention) {
	file := doc.NewFile("built-in.gd", whole.text)
	for _, m := range s.scriptMentions(file, tokensOf(file)) {
		if i := strings.Index(whole.text[m.at.Start:m.at.End], m.text); i >= 0 {
			start := m.at.Start + i
			m.label, m.at, m.text, m.in = whole.label, whole.at, whole.text, doc.Span{Start: start + m.in.Start, End: start + m.in.End}
			s.mentions = append(s.mentions, m)
		}
	}
}

func (s *source) scriptMentions(file *doc.File, tokens func() *script.Script) (all []mention) {
	last := lastMention(file.Source)
	if last < 0 {
		return nil
	}
	script.Skim(file, last, func(source *script.Script) {
		strs := source.Strings()
		if strings.Contains(file.Source, "[img") { // a tag holds a whole path, whatever is joined to it
			strs = append(strs, slices.DeleteFunc(source.Parts(), func(part script.String) bool { return !isMarkup(part.Text) })...)
		}
		for _, str := range append(strs, source.Tails()...) {
			m := mention{at: str.At, text: str.Text, in: doc.Span{End: len(str.Text)}}
			if str.Head != "" {
				if m.head = s.headOf(str); m.head == "" {
					continue
				}
				str.Text = m.name()
			}
			m.need = needOfCall(source, str)
			holdsPath := mayHoldPath(str.Text)
			onDisk := isPersonal(str.Text) && (strings.EqualFold(str.Call, "open") || isAsset(str.Text))
			if str.Text == "" || m.need == named && !holdsPath && !onDisk {
				continue
			}
			m.label, m.nearby, m.code = cmp.Or(str.Call, source.Holder(str), "string"), m.need == required, &code{String: str, script: tokens}
			if m.need == key || !holdsPath || m.head != "" {
				all = append(all, m)
				continue
			}
			for m.in = range pathsIn(str.Text) {
				all = append(all, m)
			}
		}
	})
	return all
}

// headOf returns the folder of the project to which a script adds the rest of a file's
// path, if a constant holds it.
func (s *source) headOf(tail script.String) string {
	if !isWholeFile(tail.Text) || !mayBeConstant(tail.Head) {
		return ""
	}
	head := s.project.scripts.Constant(s.name, tail.Head)
	if !strings.HasPrefix(head, resScheme) || !strings.HasSuffix(head, "/") && tail.Text[0] != '/' {
		return ""
	}
	return head
}

// mayBeConstant reports whether the name that a text ends with has a capital for its first letter.
func mayBeConstant(text string) bool {
	start := strings.LastIndexFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) + 1
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[start:], "_"))
	return unicode.IsUpper(first)
}

// lastMention returns an offset past which a script mentions nothing, or -1 if it
// mentions nothing at all. That spares most code from being split into tokens.
func lastMention(source string) int {
	last := -1
	for _, sign := range []byte(`:"'`) {
		for i := 0; ; i++ {
			n := strings.IndexByte(source[i:], sign)
			if n < 0 {
				break
			}
			if i += n; i > last && (sign == ':' && hasScheme(source[max(i-len("res"), 0):]) || sign != ':' && mayOpenMention(source, i)) {
				last = i
			}
		}
	}
	return last
}

// mayOpenMention reports whether the quote at an offset may open a key, a path with no
// scheme, or the rest of one.
func mayOpenMention(source string, i int) bool {
	end := i
	for end > 0 && (source[end-1] <= ' ' || source[end-1] == '(' || source[end-1] == '&') {
		end--
	}
	if end > 0 && source[end-1] == '+' {
		text, _, _ := strings.Cut(source[i+1:], source[i:i+1])
		return isWholeFile(text) && mayBeConstant(strings.TrimRight(source[:end-1], " \t"))
	}
	start := end
	for start > 0 && ('a' <= source[start-1]|0x20 && source[start-1]|0x20 <= 'z' || source[start-1] == '_') {
		start--
	}
	name := source[start:end]
	return name == "extends" || name == "preload" || name == "load" || script.IsTranslation(name) || isPersonal(source[i+1:min(len(source), i+16)])
}

// needOfCall returns how much a string has to name a file, by the function that takes it.
func needOfCall(source *script.Script, str script.String) need {
	switch call := str.Call; {
	case str.Argument > 0, isMarkup(str.Text):
	case script.IsTranslation(call) && (!strings.HasPrefix(strings.ToLower(call), "translate") || strings.Contains(str.Receiver, "Transl") || str.Receiver == "Localization"):
		return key
	case call == "extends", call == "preload", call == "icon" && source.IsAnnotation(str):
		return required
	case !isWholeFile(str.Text) && !hasScheme(str.Text): // the script may have a load of its own
	case call == "load" && !source.IsMethod(str) && (hasScheme(str.Text) || isAsset(str.Text) || strings.HasSuffix(str.Text, "res")), strings.EqualFold(call, "load") && (str.Receiver == "ResourceLoader" || str.Receiver == "GD"),
		slices.Contains([]string{"change_scene", "change_scene_to_file", "ChangeSceneToFile"}, call) && hasScheme(str.Text):
		return loaded
	}
	return named
}

var include = lazy.Pattern(`(?m)(?s:/\*.*?(?:\*/|\z))|//.*|#include[ \t]*"([^"\n]+)"`)

// includes yields the paths that a shader includes.
func includes(code string) iter.Seq[doc.Span] {
	return func(yield func(doc.Span) bool) {
		if !strings.Contains(code, "#include") {
			return
		}
		for _, m := range include().FindAllStringSubmatchIndex(code, -1) {
			if m[2] >= 0 && !yield(doc.Span{Start: m[2], End: m[3]}) {
				return
			}
		}
	}
}

func (s *source) readShader() {
	for at := range includes(s.file.Source) {
		m := s.literal(doc.Span{Start: at.Start - 1, End: at.End + 1}, "include")
		m.need, m.nearby = required, true
		s.add(m)
	}
}
