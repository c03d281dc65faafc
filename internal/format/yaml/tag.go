package yaml

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
)

// A tag is a game's own, such as !Heal, !type:Heal or !<Heal>. It is read as a
// member: what leads up to the name is the key.
type tag struct{ key, name doc.Span }

// findTag records the tag that starts at an offset, if it becomes a field of n,
// and returns its end. Lists and scalars have no fields, and "!!" tags are YAML's.
func (s *locator) findTag(n *yaml.Node, at int) (end int) {
	src := s.file.Source
	text, closer := src[at:at+lengthBefore(src[at:], space)], ""
	lead := strings.LastIndexByte(text, '!') + 1
	if strings.HasPrefix(text, "!<") {
		text, closer, lead = text[:lengthBefore(text, ">")], ">", len("!<")
	} else if !strings.ContainsAny(n.Tag, flowSigns) {
		text = text[:max(lead, lengthBefore(text, flowSigns))]
	}
	lead = min(lead, len(text))
	name := strings.TrimPrefix(text[lead:], typePrefix)
	if name != "" && !strings.HasPrefix(n.Tag, "!!") && (n.Kind == yaml.MappingNode || isEmpty(n)) && !hasTypeKey(n) {
		start := at + len(text) - len(name)
		s.tags[n] = tag{doc.Span{Start: at, End: start}, doc.Span{Start: start, End: at + len(text)}}
	}
	return min(at+len(text)+len(closer), len(src))
}

const (
	typePrefix = "type:"
	flowSigns  = ",[]{}"
)

func hasTypeKey(n *yaml.Node) bool {
	for pair := range slices.Chunk(n.Content, 2) {
		if pair[0].Value == doc.TypeKey {
			return true
		}
	}
	return false
}

// typeMember adds n's tag to the open object, and returns the keys that it has taken.
func (r *reader) typeMember(n *yaml.Node) map[string]bool {
	t, ok := r.tags[n]
	if !ok {
		return nil
	}
	r.Key(t.key, doc.TypeKey)
	r.Scalar(doc.String, t.name, r.file.Source[t.name.Start:t.name.End])
	return map[string]bool{doc.TypeKey: true}
}

func tagLiteral(v doc.Value, text string) (string, error) {
	switch {
	case v.IsKey():
		return "", errors.New("this field is written as a tag, so its name cannot change")
	case !tagName().MatchString(text) || strings.HasPrefix(text, typePrefix):
		return "", fmt.Errorf("%s cannot be written as a YAML tag", doc.Quote(text))
	}
	return text, nil
}

var tagName = lazy.Pattern(`^[\w./:+$@-]+$`)
