package godot

import (
	"regexp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/format/script"
)

// An intent is what a script does with a path. Of several, the greatest counts.
type intent uint8

const (
	unused intent = iota
	asText        // it compares or prints the path, or makes another from it
	reads         // for all that is known
	tests         // it looks whether the file is there
	writes
)

// intentOf follows a string to each call that takes it, in its own script and, by
// the name that holds it, in the others.
func (c *checker) intentOf(m *mention) intent {
	if m.code.intent == unused {
		m.code.intent = c.findIntent(m)
	}
	return m.code.intent
}

func (c *checker) findIntent(m *mention) intent {
	source, str := m.code.script(), m.code.String
	if source == nil || isMarkup(m.text) || slices.Contains(ownPaths, source.Compared(str)) {
		return reads
	}
	name := source.Holder(str)
	if words := wordsOf(name); outputs().MatchString(words) || !isAsset(m.name()) && scratch().MatchString(words) {
		return writes
	}
	most := max(intentIn(source, source.Follow(str)), c.intentOfMember(name))
	if most == tests && source.IsAssigned(str) { // what holds other paths too may be tested for their sake
		return reads
	}
	return most
}

// intentOfMember returns what the scripts do with any object's member of a name.
func (c *checker) intentOfMember(name string) intent {
	most, known := c.members[name]
	if known || name == "" {
		return most
	}
	for _, s := range c.sources {
		if s.script != nil && strings.Contains(s.file.Source, "."+name) && s.script() != nil {
			most = max(most, intentIn(s.script(), s.script().FollowMember(name)))
		}
	}
	c.members[name] = most
	return most
}

// ownPaths are the properties that hold the path of something which has been loaded.
var ownPaths = []string{"resource_path", "scene_file_path", "filename", "ResourcePath", "SceneFilePath", "Filename"}

func intentIn(source *script.Script, uses []script.String) (most intent) {
	for _, use := range uses {
		switch call := wordsOf(use.Call); {
		case isWrite(source, use):
			return writes
		// A function that tests its parameter most often does so to complain.
		case slices.ContainsFunc(source.FollowInto(use), func(inside script.String) bool { return isWrite(source, inside) }):
			return writes
		case testers().MatchString(call):
			most = max(most, tests)
		case textual().MatchString(call), source.IsText(use):
			most = max(most, asText)
		case source.Holder(use) == "":
			most = max(most, reads)
		}
	}
	return most
}

func isWrite(source *script.Script, use script.String) bool {
	call := wordsOf(use.Call)
	return writers().MatchString(call) || strings.Contains(call, " open ") && writeMode().MatchString(source.Arguments(use)) ||
		strings.Contains(call, " copy ") && use.Argument > 0
}

// The words, in the names of functions, variables and files, that tell what a path is for.
var (
	writers     = anyWord("save|writer?|store|export|dump|rename|make dir|take over|create (file|folder|dir|directory)|pck")
	testers     = anyWord("exists?|is file|has cached|remove|delete|globalize")
	textual     = anyWord(`has|is|contains|equals|erase|(begins|starts|ends) with|trim|replace|match|find|split|print\w*|push error|push warning`)
	outputs     = anyWord("output|out (path|file)|dest|dst|generated")
	scratch     = anyWord("save|export|cache|log|tmp|temp|report")
	madeUp      = anyWord("no|not|non|nonexist\\w*|nope|missing|invalid|fake|bogus|dummy|unknown|bad")
	placeholder = anyWord("placeholder|insert|here|todo|dummy")
	writeMode   = lazy.Pattern(`WRITE|Write|,\s*[237]\s*$`)
)

func anyWord(choices string) func() *regexp.Regexp {
	return lazy.Pattern(" (" + choices + ") ")
}

// wordsOf returns a name's words in lower case, each between spaces.
func wordsOf(name string) string {
	words := []byte{' '}
	for i, c := range []byte(name) {
		switch {
		case strings.IndexByte("_-./", c) >= 0:
			c = ' '
		case 'A' <= c && c <= 'Z' && i > 0 && name[i-1] >= 'a':
			words = append(words, ' ')
		}
		words = append(words, c)
	}
	return strings.ToLower(string(words)) + " "
}
