package expr

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/doc"
)

func TestWhatIsParsedAsPlainPassesTheCarefulWayToo(t *testing.T) {
	pieces := strings.Fields(`a b.c é 1 0 2.5 1e3 1E999 99999999999999999999 0x1F 1_0 + - * / // /* */ % ( ) [ ] , ? : == "x" '%' # .`)
	random := rand.New(rand.NewPCG(1, 2))
	plain := 0
	for range 20_000 {
		var text string
		for range 1 + random.IntN(5) {
			text += pieces[random.IntN(len(pieces))] + " "[:random.IntN(2)]
		}
		b := doc.NewBuilder(doc.NewFile("", ""))
		b.Scalar(doc.String, doc.Span{}, text)
		s := newSyntax(Whole(b.Doc().Root()))
		quick := s.parsePlain()
		if quick == nil {
			continue
		}
		plain++
		careful, fault := s.parseChecked()
		if fault != nil {
			t.Fatalf("%q is taken as plain, but: %s", text, fault.Message)
		}
		if got, want := s.span(quick.Location()), s.span(careful.Location()); got != want {
			t.Errorf("%q has its root at %v, want %v", text, got, want)
		}
	}
	if plain < 1000 {
		t.Errorf("only %d expressions were plain", plain)
	}
}
