package assist_test

import (
	"io/fs"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contentc/contentc/content"
	"github.com/contentc/contentc/internal/assist"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
)

func complete(g *game.Game, name, marked string) (text string, offers []assist.Offer) {
	text = strings.Replace(marked, cursor, "", 1)
	return text, assist.Complete(g, name, text, strings.Index(marked, cursor)).Offers
}

func names(offers []assist.Offer) string {
	return strings.Join(xslices.Map(offers, func(o assist.Offer) string { return o.Name }), " ")
}

// edit returns one of the shop's files with a part replaced.
func edit(name, old, now string) string { return strings.Replace(shop[name], old, now, 1) }

const (
	knight   = "classes/knight.json"
	scout    = "classes/scout.yaml"
	manifest = "contentc.json"
	skills   = "plate pike bow"
)

func TestCompletionOffersWhatMayStandThere(t *testing.T) {
	sound := load(t, shop, nil).Game
	for _, c := range []struct{ label, file, text, want string }{
		{"an id", knight, `{"skills": ["‸"]}`, skills},
		{"the best match first", knight, `{"skills": ["e‸"]}`, "plate pike"},
		{"letters in order, in any case", knight, `{"skills": ["PLT‸"]}`, "plate"},
		{"an id as a key", knight, `{"levels": {"p‸"}}`, "plate pike"},
		{"an id in a pattern", knight, `{"story": "uses <b‸> well"}`, "bow"},
		{"nothing outside the pattern", knight, `{"story": "uses b‸ well"}`, ""},
		{"a pattern that does not match yet", knight, `{"story": "<b‸"}`, "<bow>"},
		{"a file", knight, `{"portrait": "art/h‸"}`, "art/helm.png art/hood.png"},
		{"a part of a file's path", knight, `{"icon": "‸"}`, "helm hood"},
		{"a translation's key", knight, `{"title": "‸"}`, "TITLE_SIR TITLE_DAME"},
		{"an enum", knight, `{"role": "‸"}`, "tank healer yes"},
		{"true or false", knight, `{"rare": ‸}`, "true false"},
		{"a field that is not there yet", knight, `{"kit": {"hand": "left", "‸"}}`, "head"},
		{"nothing in a comment", knight, "{\"skills\": [\n// p‸\n]}", ""},
		{"nothing after a closing quote", knight, `{"skills": ["plate"‸]}`, ""},
		{"nothing in a file that is not read", "notes.json", `{"skills": ["‸"]}`, ""},

		{"no closing quote", knight, "{\"skills\": [\"p‸\n], \"name\": \"K\"}", "plate pike"},
		{"no quote at all", knight, `{"skills": [‸], "name": "K"}`, skills},
		{"a file that ends there", knight, `{"kit": {"hand": "‸`, "left right"},
		{"no comma after", knight, "{\n\"r‸\n\"rare\": true}", "role drop portrait story"},
		{"no comma before", knight, "{\"rare\": true\n  \"rol‸\"\n}", "role"},
		{"no closing bracket", knight, "{\"skills\": [\"b‸\n\"name\": \"K\"}", "bow"},
		{"a fault further down", knight, "{\"skills\": [\"b‸\"],\n\"name\" K}", "bow"},
		{"errors further up", knight, "{\"name\": \"K\"\n\"rare\": true,\n\"icon\": oops,\n\"skills\": [\"b‸\"]}", "bow"},
		{"CRLF and a byte order mark", knight, "\uFEFF{\r\n\"name\": \"😀\",\r\n\"role\": \"t‸\r\n}", "tank"},

		{"YAML: a value", scout, "role: ‸\nrare: true\n", "tank healer yes"},
		{"YAML: an item", scout, "skills:\n  - bow\n  - p‸\n", "plate pike"},
		{"YAML: an open list", scout, "skills: [bow, p‸\nrare: true\n", "plate pike"},
		{"YAML: a key", scout, "rare: true\nki‸\nrole: tank\n", "kit skills"},
		{"YAML: the first key", scout, "kit:\n  ‸\nrole: tank\n", "hand head"},
		{"YAML: single quotes", scout, "role: 'h‸", "healer"},
		{"a parent", "units.yaml", "- type: unit\n  parent: ‸\n", "guard captain base"},
		{"by its where", "units.yaml", "- type: trap\n  skills: [‸]\n", "knight scout"},
		{"in an operator", "units.yaml", "- type: unit\n  extend: {skills: [‸]}\n", skills},
		{"others' fields, with no schema", "units.yaml", "- type: unit\n  id: x\n  h‸\n", "hp"},
		{"in a mod", "mods/hard/units.yaml", "- type: unit\n  parent: g‸\n", "guard ogre"},

		{"CSV: a cell", "items.csv", "id,needs,size\n1,‸,small\n", skills + " none"},
		{"CSV: a short row", "items.csv", "id,size,needs\n1,‸", "small large"},
		{"CSV: an item of a cell", "items.csv", "id,teaches\n1,bow|p‸\n", "plate pike"},
		{"CSV: a header", "items.csv", "id,needs,w‸\n1,bow,\n", "weight"},
		{"Godot: a value", "spells/fire.tres", edit("spells/fire.tres", `"bow"`, `"p‸`), "plate pike"},
		{"a key that a language lacks", "l10n/fr.po", shop["l10n/fr.po"] + "\nmsgid \"T‸\nmsgstr \"\"\n", "TITLE_DAME"},
		{"a script", "menu.gd", "func f():\n\tprint(tr(\"TITLE_D‸\n\tpass\n", "TITLE_DAME"},

		{"a placeholder", "skills.json", edit("skills.json", "const.block:%}", "const.‸"), "block limits"},
		{"the first placeholder", "skills.json", edit("skills.json", "Long.", "Long {self.t‸"), "tooltip"},
		{"nothing in prose", "skills.json", edit("skills.json", "of hits", "of c‸"), ""},
		{"an input", "formulas.json", edit("formulas.json", "power * 2", "2 * (pow‸"), "power"},
		{"a formula", "formulas.json", edit("formulas.json", "power * 2", "doub‸ * 2"), "double"},
		{"a new step", "formulas.json", edit("formulas.json", `block"}]`, `block"}, {"add": "min(const.limits.‸"}]`), "skills slots"},
		{"an id in an expression", "formulas.json", edit("formulas.json", "power * 2", "entries.skill['b‸"), "bow"},
		{"a field in an expression", "formulas.json", edit("formulas.json", "power * 2", "entries.unit[x].h‸"), "hp"},
		{"a formula's field", "formulas.json", `{"f": {"steps": [{"cl‸`, "clamp"},
		{"a derived constant", "numbers.yaml", shop["numbers.yaml"] + "more: =const.b‸\n", "block"},

		{"manifest: a key", manifest, edit(manifest, `"format": 1,`, `"format": 1, "eng‸`), "engine read_by_engine encoding"},
		{"manifest: a kind", manifest, edit(manifest, `"drop": "item"`, `"drop": "sp‸"`), "spell script"},
		{"manifest: a path", manifest, edit(manifest, `"drop": "item"`, `"ski‸`), "skills skills[*]"},
		{"manifest: a file", manifest, edit(manifest, `"classes/*"`, `"classes/‸"`), "*.json knight.json *.yaml scout.yaml"},
		{"manifest: a rule", manifest, edit(manifest, "len(self.skills)", "self.kit.‸"), "hand head"},
		{"migration: a verb", "migrations/2.json", `{"to": 2, "steps": [{"ren‸`, "rename"},
		{"migration: a kind", "migrations/2.json", `{"to": 2, "steps": [{"rename": "cl‸`, "class"},
		{"migration: a new id", "migrations/2.json", edit("migrations/2.json", `"knight"`, `"‸"`), "knight scout"},
		{"migration: a name", "migrations/2.json", `{"to": 2, "steps": [{"delete": "a", "when": "sa‸"}]}`, "save"},
		{"test: a formula", "tests/damage.yaml", edit("tests/damage.yaml", "damage p", "d‸ p"), "damage double"},
		{"test: an id", "tests/damage.yaml", edit("tests/damage.yaml", "knight", "‸"), "knight scout"},
		{"test: a kind", "tests/damage.yaml", edit("tests/damage.yaml", "class:", "cl‸:"), "class"},
	} {
		text, offers := complete(sound, c.file, c.text)
		testkit.Equal(t, c.want, names(offers), c.label)

		// As when the file is opened in this state, unless its old text had a part in the answer.
		if c.file != manifest && !strings.HasSuffix(c.file, "units.yaml") && !strings.HasSuffix(c.label, "yet") {
			_, offers = complete(load(t, shop, map[string]string{c.file: text}).Game, c.file, c.text)
			testkit.Equal(t, c.want, names(offers), c.label, "once loaded")
		}
	}
}

func TestAnOfferIsSpeltAsItsFileNeeds(t *testing.T) {
	g := load(t, shop, map[string]string{"skills.json": `[{"id": "bow"}, {"id": "say \"hi\", #1"}, {"id": "true"}]`}).Game
	for _, c := range []struct{ file, text, want string }{
		{knight, `{"skills": ["b‸xx", 1]}`, `{"skills": ["bow", 1]}`},
		{knight, `{"skills": [b‸]}`, `{"skills": ["bow"]}`},
		{knight, `{"skills": ["sa‸"]}`, `{"skills": ["say \"hi\", #1"]}`},
		{knight, `{"drop": 2‸}`, `{"drop": 20}`},
		{knight, `{"rare": f‸}`, `{"rare": false}`},
		{knight, `{rol‸}`, `{"role": }`},
		{knight, `{"story": "a <b‸> c"}`, `{"story": "a <bow> c"}`},
		{scout, "skills: [tr‸]", `skills: ["true"]`},
		{scout, "rare: true\nrol‸", "rare: true\nrole: "},
		{"items.csv", "id,needs\n1,sa‸\n", "id,needs\n1,\"say \"\"hi\"\", #1\"\n"},
		{"items.csv", "id,teaches\n1,true|b‸|true\n", "id,teaches\n1,true|bow|true\n"},
		{"formulas.json", edit("formulas.json", "const.block", "const.b‸x-1"), edit("formulas.json", "const.block", "const.block-1")},
	} {
		text, offers := complete(g, c.file, c.text)
		if len(offers) == 0 {
			t.Errorf("nothing is offered in %s", c.text)
			continue
		}
		o := offers[0]
		testkit.Equal(t, c.want, text[:o.Replace.Start]+o.Text+text[o.Replace.End:], c.text)
	}
}

func TestAnOfferSaysWhatItIs(t *testing.T) {
	g := load(t, shop, nil).Game
	for _, c := range [][3]string{
		{knight, `{"skills": ["pl‸"]}`, "skill: Plate armor | Blocks 25% of hits."},
		{knight, `{"title": "TITLE_D‸"}`, "message | Dame"},
		{knight, `{"ski‸"}`, " | What it *starts* with."},
		{"formulas.json", edit("formulas.json", "const.block", "const.limits.slo‸"), "8 | "},
		{"formulas.json", edit("formulas.json", "const.block", "dam‸"), "damage(power) | What a hit takes."},
	} {
		_, offers := complete(g, c[0], c[1])
		testkit.Equal(t, []string{c[2]}, xslices.Map(offers, func(o assist.Offer) string { return o.Detail + " | " + o.About }), c[1])
	}
}

func TestAnEnginesPathsAreOfferedInAnyFile(t *testing.T) {
	g := load(t, map[string]string{
		manifest:             `{"format": 1, "engine": "godot"}`,
		"game/project.godot": "config_version=5\n[application]\nconfig/icon=\"res://art/icon.png\"\n",
		"game/art/icon.png":  "", "game/art/icon.png.import": "", "game/art/ink.png": "", "game/main.gd": "",
	}, nil).Game
	_, offers := complete(g, "game/main.gd", `var a = preload("res://art/‸`)
	testkit.Equal(t, "res://art/icon.png res://art/ink.png", names(offers))
}

func TestTheShippedGameOffersTheNamesOfItsFightsTipsAndChecks(t *testing.T) {
	g := gametest.Sound(t, files.NewOverlay(content.FS))
	for _, c := range [][3]string{
		{"fights/actions.json", `[{"id": "a", "recov‸`, "recovery"},
		{"fights/actions.json", `[{"id": "a", "when": "owner.heal‸`, "health"},
		{"fights/actions.json", `[{"id": "a", "effects": [{"add": "stu‸`, "stun"},
		{"tips/fr.json", `{"slosh": "{const.pulse_song.fas‸`, "faster"},
		{"tests/locks.yaml", "checks:\n  a:\n    - teams: {party: {a: class:thief}, foes: {b: []}}\n    - do: a swi‸", "swing"},
		{"tests/locks.yaml", "checks:\n  a:\n    - exp‸", "expect"},
		{"skills.json", `[{"id": "a", "modifiers": [{"stage": "x", "add": 1, "formula": "max_j‸`, "max_juice"},
		{"skills.json", `[{"id": "a", "modifiers": [{"formula": "armor_rating", "add": 1, "stage": "‸`, "shield"},
	} {
		_, offers := complete(g, c[0], c[1])
		testkit.Equal(t, c[2], names(offers[:min(len(offers), 1)]), c[1])
	}
}

func TestALongListIsCutAndSaysSo(t *testing.T) {
	list := "id\n"
	for _, a := range "abcdefghijklmnopqrstuvwxyz" {
		for _, b := range "abcdefghijklmnopqrstuvwxyz" {
			list += "s" + string(a) + string(b) + "\n"
		}
	}
	g := gametest.Load(t, testkit.Folder(map[string]string{manifest: `{"format": 1, "kinds": {"s": {"files": "s.csv", "refs": {"next": "s"}}}}`, "s.csv": list}))
	all, some := assist.Complete(g, "s.csv", "id,next\na,", 10), assist.Complete(g, "s.csv", "id,next\na,szz", 13)
	testkit.Equal(t, []any{200, true, "szz", false}, []any{len(all.Offers), all.Cut, names(some.Offers), some.Cut})
}

func TestAnyPlaceInAnyTextGetsOffersThatFitItsLine(t *testing.T) {
	p := load(t, shop, nil)
	all, _ := fs.Glob(p.Content.FS, "*.*")
	all = append(all, knight, scout, "spells/fire.tres", "l10n/en.po", "tests/damage.yaml", "migrations/2.json")
	testkit.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(all).Draw(t, "file")
		text := shop[name]
		offset := rapid.IntRange(0, len(text)).Draw(t, "offset")
		assist.Explain(p, name, offset)
		assist.References(p.Game, name, offset, true)
		assist.Definitions(p.Game, name, offset)

		typed := rapid.StringOfN(rapid.RuneFrom([]rune("ab.\"'{}[],: \né")), 0, 3, -1).Draw(t, "typed")
		text = text[:offset] + typed + text[rapid.IntRange(offset, len(text)).Draw(t, "end"):]
		offset += len(typed)
		for _, o := range assist.Complete(p.Game, name, text, offset).Offers {
			if o.Replace.Start > offset || o.Replace.End < offset || strings.Contains(text[o.Replace.Start:o.Replace.End]+o.Text, "\n") || strings.Contains(o.Text, "cursor") {
				t.Fatalf("%+v is offered at %d", o, offset)
			}
		}
	})
}

func TestARefTypeIsOfferedOnlyWhereItMayStand(t *testing.T) {
	const text = `{"format": 1, "ref_types": {"maybe_item": {"kind": "item", "allow": [""]}}, "kinds": {"item": {"files": "a.json", "refs": {"next": REF}}}}`
	g := load(t, map[string]string{manifest: strings.Replace(text, "REF", `"maybe_item"`, 1), "a.json": `[{"id": "axe", "next": ""}]`}, nil).Game
	for ref, want := range map[string]string{`"‸"`: "item maybe_item", `{"kind": "‸"}`: "item"} {
		_, offers := complete(g, manifest, strings.Replace(text, "REF", ref, 1))
		testkit.Equal(t, want, names(offers), ref)
	}
}
