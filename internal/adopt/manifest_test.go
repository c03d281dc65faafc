package adopt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/adopt"
	"github.com/contentc/contentc/internal/testkit"
)

func TestALongManifestKeepsEveryReference(t *testing.T) {
	const count = 500
	var fields []string
	for i := range count {
		name := strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprintf("%080d", i))
		fields = append(fields, fmt.Sprintf(`%q: "i_#"`, name))
	}
	p, err := adopt.Adopt(game{
		"items.json": list(9, `{"id": "i_#"}`),
		"kits.json":  list(3, `{"id": "k_#", `+strings.Join(fields, ", ")+`}`),
	}.fs(), nil)
	if err != nil {
		t.Fatal(err)
	}
	manifest := string(p.Files["contentc.json"])
	testkit.Equal(t, true, len(manifest) > 40_000, "the manifest is long")
	testkit.Equal(t, count, strings.Count(manifest, `": "item"`), "its references")
}
