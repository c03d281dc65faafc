package assist

import (
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
)

// A Category is what sort of thing a name stands for.
type Category uint8

// The categories.
const (
	Entry Category = iota
	File
	Folder
	Field
	Choice // one of a few words
	Constant
	Variable
	Function
)

func categoryOf(k *project.Kind) Category {
	if k.Setting.Unopened() {
		return File
	}
	return Entry
}

// An Offer is a name that could be typed.
type Offer struct {
	Name     string
	Category Category
	Detail   string // a few words
	About    string // a description, or what a player reads

	Replace doc.Span // in the text, on the cursor's line
	Text    string   // to put there: the name, as the file must have it
}

// A Completion is what could be typed at a place, the best first.
type Completion struct {
	Offers []Offer
	Cut    bool // there are more, which further letters will bring up
	Begun  bool // the cursor is inside a text, and not before one
}

// Complete returns what could be typed at an offset of a file's new text, which need
// not parse. The game may have an older text of that file.
//
// Most answers come from the game as it is. For a place where it has no answer but may
// have code, the game is loaded again with the marker in it, to see what looks that up.
func Complete(g *game.Game, name, text string, offset int) Completion {
	c := &completer{file: open(g, name), text: text, offset: offset, seen: map[string]bool{}}
	if c.offerEnginePaths(); len(c.seen) > 0 {
		return c.result()
	}
	start := c.file
	for i, w := range start.ways() {
		for _, c.reading = range start.readings(w.Source, text, offset) {
			c.file = start
			c.completeReading(i, w)
		}
	}
	return c.result()
}

// A completer gathers the offers for one place.
type completer struct {
	file
	text    string
	offset  int
	reading reading

	best  shortlist[Offer]
	seen  map[string]bool
	begun bool
	known bool // something has said what the reading may be, even if nothing matches
}

func (c *completer) result() Completion { return Completion{c.best.items(), c.best.cut, c.begun} }

// completeReading is given one of the file's ways, and its place among them.
func (c *completer) completeReading(i int, w way) {
	fresh := !Parses(c.all, c.name) && c.reload(w)
	if ways := c.ways(); fresh && i < len(ways) {
		w = ways[i] // with the new game's kinds
	}
	c.known = false
	c.begun = c.begun || c.reading.quoted || !strings.HasPrefix(c.reading.at.Text(), marker)
	mayBeCode := false
	for _, p := range c.placesOf(w, c.reading.at) {
		c.offerIDs(p)
		c.offerMissingKeys(p)
		c.offerSettings(p)
		c.offerShapes(p)
		mayBeCode = mayBeCode || c.mayBeCode(p)
	}
	if !mayBeCode || c.offerCode() || c.known {
		return
	}
	if fresh || c.reload(w) && !c.offerCode() {
		c.offerLookedUp()
	}
}

// reload puts the reading into the game.
func (c *completer) reload(w way) (ok bool) {
	tree, text := files.NewOverlay(c.Content.FS), c.reading.text
	if w.Encoding != "" { // which the mark overrules
		text = doc.BOM + strings.TrimPrefix(text, doc.BOM)
	}
	tree.Write(c.name, []byte(text))
	g, err := check.Reload(c.all, tree, check.Options{IgnoreBaseline: true, Often: true})
	if err == nil {
		c.file = open(g, c.name)
	}
	return err == nil
}

// A slot is the part of the marked scalar that offers replace.
type slot struct {
	*completer
	typed, rest string // before the cursor, and after it
}

// slot returns the one at a span of the marked scalar's text.
func (c *completer) slot(part doc.Span) slot {
	c.known = true
	typed, rest, _ := strings.Cut(c.reading.at.Text()[part.Start:part.End], marker)
	return slot{c, typed, rest}
}

func (c *completer) wholeSlot() slot { return c.slot(doc.Span{End: len(c.reading.at.Text())}) }

// offer adds a name, if it matches what has been typed. Only then is describe called, which
// may be nil. It may set the offer's Text, to have that written as it is outside quotes.
func (s slot) offer(name string, category Category, describe func(*Offer)) {
	s.best.typed = s.typed
	rank, ok := s.best.rank(name)
	if !ok || name == "" || s.seen[name] || strings.Contains(name, marker) || strings.ContainsFunc(name, unicode.IsControl) {
		return
	}
	o := Offer{Name: name, Category: category, Replace: s.span()}
	if describe != nil {
		describe(&o)
	}
	if o.Text == "" || s.reading.quoted {
		o.Text = s.encode(name)
	}
	if added := s.reading.added.value; added != "" && !s.reading.quoted {
		o.Text += strings.TrimSuffix(added, `""`)
	}
	s.seen[name] = true
	s.best.add(rank, o)
}

// span returns where the slot is in the text. It ends with the word at the cursor.
func (s slot) span() doc.Span {
	before, after := s.text[:s.offset], s.text[s.offset:]
	at := doc.Span{Start: len(strings.TrimRightFunc(before, inWord)), End: s.offset}
	if strings.HasSuffix(before, s.typed) && !strings.ContainsAny(s.typed, "\r\n") {
		at.Start = s.offset - len(s.typed)
	}
	if rest := s.rest[:len(s.rest)-len(strings.TrimLeftFunc(s.rest, inWord))]; strings.HasPrefix(after, rest) {
		at.End += len(rest)
	}
	return at
}

// encode returns a name with the quotes and escapes that it needs in the slot.
func (s slot) encode(name string) string {
	v := s.reading.at
	if !v.Exists() {
		return name
	}
	whole := s.typed + marker + s.rest
	before, after, _ := strings.Cut(v.Text(), whole)
	literal, err := v.Literal(before + name + after)
	opening, closing, found := strings.Cut(v.Raw(), whole)
	if s.reading.added.quote != "" && before+after == "" {
		opening, closing = "", ""
	}
	literal, opens := strings.CutPrefix(literal, opening)
	if literal, closes := strings.CutSuffix(literal, closing); err == nil && found && opens && closes && !strings.ContainsAny(literal, "\r\n") {
		return literal
	}
	return name
}
