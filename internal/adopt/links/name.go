package links

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// A name is what a field's path says of its content.
type name struct {
	last   string   // the last key in the path
	words  []string // of the key that says most, less any "id"
	outer  []string // of the key above that
	holder []string // in crafts[*].type, "craft": what the field gives the type of
	saysID bool     // as type_id and itemIds do

	variant []string // of the type of its object: "item" in {"type": "item", "id": 3}
	means   *target  // what other fields of this name refer to, or nil
}

// nameOf reads a path. In items[*].id it is "items" that says most, and a path
// with no key is named for its kind.
func nameOf(path doc.Path, kind string) name {
	keys := []string{"", kind}
	for _, s := range path.Steps {
		if s.Op == doc.ByName {
			keys = append(keys, s.Name)
		}
	}
	n := name{last: keys[len(keys)-1]}
	for i := len(keys) - 1; i > 0 && len(n.words) == 0; i-- {
		n.words = slices.DeleteFunc(stems(keys[i]), func(word string) bool {
			isID := naming.Among(word, "id ref uid guid uuid fk")
			n.saysID = n.saysID || isID
			return isID || naming.Among(word, "slug name key list")
		})
		if n.outer = nil; i > 2 {
			n.outer = stems(keys[i-1])
		}
		if !n.saysID && naming.Among(strings.Join(n.words, " "), "type kind") {
			n.holder = stems(keys[i-1])
		}
		if i == 2 {
			break // a field that is only "id" or "name" is not named for its kind
		}
	}
	return n
}

// A fit is how well a field's name matches a kind's.
type fit int

const (
	unrelated fit = iota
	hinted        // repl_tech: technique
	sameNoun      // evolves_from_species: pokemon_species
	qualified     // local_language: languages
	shortened     // species: pokemon_species
	exact         // type: types
)

func (n name) fit(t *target) fit {
	field, kind := n.words, t.name
	switch {
	case t == n.means, len(kind) > 0 && endsWith(n.variant, kind) && n.isGeneric():
		return exact
	case len(field) == 0 || len(kind) == 0:
		return unrelated
	case strings.Join(field, "") == strings.Join(kind, ""):
		return exact
	case endsWith(kind, field):
		return shortened
	case endsWith(field, kind):
		return qualified
	case endsWith(n.holder, kind) && (n.outer != nil || len(n.holder) > len(kind)):
		return qualified
	case field[len(field)-1] == kind[len(kind)-1]:
		return sameNoun
	}
	noun := kind[len(kind)-1]
	if slices.ContainsFunc(slices.Concat(field, n.outer), func(word string) bool {
		return len(word) >= 3 && strings.HasPrefix(noun, word)
	}) {
		return hinted
	}
	return unrelated
}

// isGeneric reports whether a name leaves it to the variant to say what is meant.
func (n name) isGeneric() bool {
	return n.saysID || naming.Among(strings.Join(stems(n.last), ""), "name what value target key param arg")
}

// isRole reports whether a word says what part something plays, and so does not
// make it another sort of thing: a parent class is a class, a damage class is not.
func isRole(word string) bool {
	return naming.Among(word, "from to into of by parent child next prev previous base source target required require "+
		"default start starting initial main local first second primary secondary reward result old new")
}

// namesRelative reports whether a name is for another entry of the same kind.
func (n name) namesRelative() bool {
	return len(n.words) > 0 && naming.Among(n.words[len(n.words)-1], "parent child children next prev previous extend inherit")
}

// isLabel reports whether a field is an entry's own name or prose.
func (f *field) isLabel() bool {
	last := strings.ToLower(f.name.last)
	return naming.Among(last, "description desc text comment note notes tooltip //") ||
		len(f.path.Steps) == 1 && !f.path.Keys && naming.Among(last, "name title label identifier displayname display_name")
}

// stems returns the words of a name, spelled so that a word and its plural are equal.
func stems(name string) []string {
	return xslices.Map(naming.Words(name), func(word string) string {
		word = naming.Singular(word)
		if stem, ok := strings.CutSuffix(word, "ie"); ok { // since "goalies" gives "goaly"
			return stem + "y"
		}
		return word
	})
}

func endsWith(words, end []string) bool {
	return len(words) >= len(end) && slices.Equal(words[len(words)-len(end):], end)
}

// isNone reports whether a value plainly means that there is no reference.
func isNone(text string) bool {
	return text == "" || naming.Among(strings.ToLower(text), "none null nil n/a - 0 -1")
}

// isPlaceholder reports whether a value is a word that games put in place of
// an id, alone or after a prefix: "random", STR_NONE, t_null.
func isPlaceholder(text string) bool {
	text = strings.ToLower(strings.Trim(text, "_<>()[]"))
	if naming.Among(text, "nothing empty undefined default random any all self auto") {
		return true
	}
	return naming.Among(text[strings.IndexAny(text, "_:.")+1:], "none null nil unused dummy")
}

func isNumber(text string) bool {
	digits := strings.Replace(strings.TrimPrefix(text, "-"), ".", "", 1)
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}
