package check_test

import (
	"fmt"
	"testing"

	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
)

// translated loads a kind of translations, and items whose names are its keys. It
// returns each key with its value, and then the findings.
func translated(t *testing.T, settings, names string, texts map[string]string) (lines []string) {
	t.Helper()
	texts["contentc.json"] = `{"format": 1, "kinds": {"text": {` + settings + `},` + "\n" +
		`"item": {"files": "items.json", "id": null, "refs": {"$": "text"}}}}`
	texts["items.json"] = "[" + names + "]"
	g := gametest.Load(t, testkit.Folder(texts))
	for _, e := range g.Content.Kind("text").Entries {
		lines = append(lines, e.ID+" "+string(e.JSON()))
	}
	for _, f := range g.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d: %s %s: %s", f.File, f.Line, f.Severity, f.Code, f.Message))
	}
	return lines
}

func TestEveryLayoutGivesTheSameEntries(t *testing.T) {
	const file, folder, field = `"language": "$file"`, `"language": "$folder"`, `"language": "$field"`
	for name, c := range map[string]struct {
		language string
		texts    map[string]string
	}{
		"gettext": {folder, map[string]string{
			"t/en/LC_MESSAGES/a.po": `msgid "menu.go" msgstr "100"`, "t/fr/LC_MESSAGES/a.po": `msgid "menu.go" msgstr "Cent"`,
			"t/de/LC_MESSAGES/a.po": "#, fuzzy\n" + `msgid "menu.go" msgstr "%d"`, "t/a.pot": `msgid "menu.go" msgstr ""`,
		}},
		"flat files":     {file, map[string]string{"t/ui_en.json": `{"menu.go": "100"}`, "t/ui_fr.json": `{"menu.go": "Cent"}`, "t/ui_de.json": `{"menu.go": ""}`}},
		"nested files":   {file, map[string]string{"t/en.yml": "en:\n  menu:\n    go: '100'", "t/fr.json": `{"$schema": "x", "menu": {"go": "Cent"}}`}},
		"deep folders":   {folder, map[string]string{"t/en/a/b.json": `{"menu.go": "100"}`, "t/fr/c/d/e.json": `{"menu.go": "Cent"}`}},
		"columns":        {field, map[string]string{"t/a.csv": "keys,_note,fr,Comments,en,de\nmenu.go,{x},Cent,%s,100,\n,a heading,,,,\n"}},
		"key last":       {field, map[string]string{"t/a.csv": "Category,fr,en,Max length,keys\nUI,Cent,100,8,menu.go\n"}},
		"no key header":  {field, map[string]string{"t/a.csv": ",en,fr\nmenu.go,100,Cent\n"}},
		"tables":         {file, map[string]string{"t/en.csv": "key,text\nmenu.go,100\n", "t/fr.csv": "key,note,text\nmenu.go,x,Cent\n"}},
		"keys first":     {field, map[string]string{"t/a.json": `{"menu": {"go": {"en": "100", "fr": "Cent"}}}`}},
		"language first": {field, map[string]string{"t/a.json": `{"en": {"menu": {"go": "100"}}, "fr": {"menu.go": "Cent"}}`}},
		"rows":           {field, map[string]string{"t/a.yaml": "- {key: menu.go, en: '100', fr: Cent}"}},
	} {
		testkit.Equal(t, []string{`menu.go {"en":"100","fr":"Cent"}`},
			translated(t, `"files": "t/**", "translations": {"source": "en", `+c.language+`}`, `"menu.go"`, c.texts), name)
	}
}

func TestAKeyMustBeInTheSourceLanguage(t *testing.T) {
	testkit.Equal(t, []string{
		`axe {"en":"Axe"}`,
		`items.json:1: error unknown-ref: no text "bow" in en, only in fr`,
		`items.json:1: error unknown-ref: no text "net" in en`,
		`items.json:1: error unknown-ref: no text "axes"`,
	}, translated(t, `"files": "*.po", "translations": {"source": "en", "language": "$file"}`, `"axe", "bow", "net", "axes"`, map[string]string{
		"en.po": `msgid "axe" msgstr "Axe" msgid "net" msgstr ""`, "fr.po": `msgid "bow" msgstr "Arc"`,
	}))
}

func TestAMsgidIsTheSourceTextWhereNoFileHasThat(t *testing.T) {
	const fr = `msgid "Sell %s" msgstr "Vendre"
msgctxt "door" msgid "Open" msgstr "Ouvrir"
msgid "An axe" msgid_plural "%d axes" msgstr[0] "Une hache" msgstr[1] "Des haches"`
	want := []string{
		`Sell %s {"en":"Sell %s","fr":"Vendre"}`,
		`door|Open {"en":"Open","fr":"Ouvrir"}`,
		`An axe {"en":["An axe","%d axes"],"fr":["Une hache","Des haches"]}`,
		`t/fr.po:1: error translation: "Sell %s" lacks %s`,
		`t/fr.po:3: error translation: "An axe" lacks %d`,
	}
	for _, texts := range []map[string]string{{"t/fr.po": fr}, {"t/fr.po": fr, "t/game.pot": fr}, {"t/fr.po": fr, "t/en.po": `msgid "Sell %s" msgstr ""`}} {
		testkit.Equal(t, want, translated(t, `"files": "t/*", "translations": {"source": "en", "language": "$file"}`, `"Sell %s", "Open", "door|Open", "%d axes"`, texts))
	}
}

func TestASourceThatNoFileHasIsOneMistake(t *testing.T) {
	for name, text := range map[string]string{"t/en_US.po": `msgid "axe_name" msgstr "Axe"`, "t/en_US.json": `{"axe_name": "Axe"}`} {
		testkit.Equal(t, []string{`contentc.json:1: error manifest: the kind's files have no language "en"; they have en_US`},
			translated(t, `"files": "t/*", "translations": {"source": "en", "language": "$file"}`, `"axe_name"`, map[string]string{name: text}))
	}
}

func TestACompleteLanguageHasEveryKey(t *testing.T) {
	testkit.Equal(t, []string{
		`a {"en":"A"}`, `b {"en":"B"}`, `c {"en":"C"}`,
		`contentc.json:1: error manifest: the kind's files have no language "es"; they have en, de and fr`,
		`en.po:3: error translation: "c" has no text in fr`,
		`fr.po:1: error translation: "a" is not translated into fr: its text is empty`,
		`fr.po:3: error translation: "b" is not translated into fr: its text is marked fuzzy`,
	}, translated(t, `"files": "*.po", "translations": {"source": "en", "language": "$file", "complete": ["fr", "es"]}`, `"a"`, map[string]string{
		"en.po": "msgid \"a\" msgstr \"A\"\nmsgid \"b\" msgstr \"B\"\nmsgid \"c\" msgstr \"C\"",
		"fr.po": "msgid \"a\" msgstr \"\"\n#, fuzzy\nmsgid \"b\" msgstr \"%d\"", "de.po": `msgid "" msgstr ""`,
	}))
}

func TestFluentIsHeldToTheVariablesThatItShows(t *testing.T) {
	got := translated(t, `"files": "*.ftl", "translations": {"source": "en", "language": "$file", "complete": "fr"}`, `"a", "b.tip"`, map[string]string{
		"en.ftl": "a = { $g ->\n *[m] He has { $n }\n}\nb =\n .tip = { $n }\nc = { THEIR($who) } hat\n-t = T\nd = { -t } { gone } { gone.tip }\n",
		"fr.ftl": "a = { $n ->\n [1] Un\n *[other] { $n }\n}\nb =\n .tip = { $m }\nc = son chapeau\n-own = T\nd = { -own }\nd = x\n",
	})
	testkit.Equal(t, []string{
		`en.ftl:8: warning unknown-ref: no text "gone"`,
		`fr.ftl:6: error translation: "b.tip" has $m where en has $n`,
		`fr.ftl:7: warning translation: "c" lacks $who`,
		`fr.ftl:10: error duplicate-id: the text "d" is defined twice`,
	}, got[6:])
}

func TestPluralsOfOtherSyntaxesAreFormsOfOneKey(t *testing.T) {
	testkit.Equal(t, []string{
		`axes {"en":{"one":"An axe","other":"{n} axes"},"ru":{"one":"{n} топор","few":"топора","other":"{n} топоров"}}`,
		`t/ru.json:1: error translation: "axes" lacks {n}`,
	}, translated(t, `"files": "t/*", "translations": {"source": "en", "language": "$file"}`, `"axes"`, map[string]string{
		"t/en.json": `{"axes": {"one": "An axe", "other": "{n} axes"}}`,
		"t/ru.json": `{"axes": {"one": "{n} топор", "few": "топора", "other": "{n} топоров"}}`,
	}))
	testkit.Equal(t, []string{`AXE {"en":["An axe","%d axes"],"fr":["Une hache","%d haches"]}`},
		translated(t, `"files": "t.csv", "translations": {"source": "en", "language": "$field"}`, `"AXE"`, map[string]string{
			"t.csv": "keys,?plural,en,fr\n?pluralrule,,,n > 1\nAXE,AXES,An axe,Une hache\n,,%d axes,%d haches\n",
		}))
}

func TestATranslationThatDoesNotParseHidesNoKey(t *testing.T) {
	testkit.Equal(t, []string{
		`a {"en":"A"}`,
		`fr.po:1: error syntax: the file ends where msgstr should be; is it cut off?`,
		`items.json:1: error unknown-ref: no text "b"`,
	}, translated(t, `"files": "*.po", "translations": {"source": "en", "language": "$file", "complete": "fr"}`, `"a", "b"`, map[string]string{
		"en.po": `msgid "a" msgstr "A"`, "fr.po": `msgid "a"`,
	}))
}

func TestAPatternForADateHasNoVerbs(t *testing.T) {
	testkit.Equal(t, []string{`day {"en":"%m/%d","fr":"le %d"}`}, translated(t, `"files": "t.csv", "translations": {"source": "en", "language": "$field"}`,
		`"day"`, map[string]string{"t.csv": "key,en,fr\nday,%m/%d,le %d\n"}))
}

func TestFilesThatHaveKeysOfTheirOwn(t *testing.T) {
	texts := func() map[string]string {
		return map[string]string{
			"t/en/battle.json": `{"won": "{who} won"}`, "t/en/shop/dice.json": `{"won": "Won {gold}"}`,
			"t/de/battle.json": `{"won": "{who} siegt"}`, "t/de/shop/dice.json": `{"won": "{gold} gewonnen"}`,
			"t/fr/shop/dice.json": `{"won": "Gagné"}`,
		}
	}
	const settings = `"files": "t/**", "translations": {"source": "en", "language": "$folder"`
	testkit.Equal(t, []string{
		`battle:won {"en":"{who} won","de":"{who} siegt"}`,
		`shop/dice:won {"en":"Won {gold}","de":"{gold} gewonnen","fr":"Gagné"}`,
		`t/fr/shop/dice.json:1: error translation: "shop/dice:won" lacks {gold}`,
	}, translated(t, settings+`, "namespace": ":"}`, `"battle:won"`, texts()))

	// Without the setting, no text is held to that of another file.
	testkit.Equal(t, []string{
		`won {"en":"{who} won","de":"{who} siegt"}`,
		`t/en/shop/dice.json:1: warning duplicate-id: the text "won" is defined twice`,
	}, translated(t, settings+`}`, `"won"`, texts()))
}

func TestTheLanguageIsFoundAnywhereInAFilesName(t *testing.T) {
	for _, layout := range []string{"screen.%s", "%s.menu", "%s_ui", "ui-%s-old"} {
		en, fr := "t/"+fmt.Sprintf(layout, "en")+".json", "t/"+fmt.Sprintf(layout, "fr_CA")+".json"
		testkit.Equal(t, []string{`a {"en":"{n}","fr_CA":"x"}`, fr + `:1: error translation: "a" lacks {n}`},
			translated(t, `"files": "t/*", "translations": {"source": "en", "language": "$file"}`, `"a"`,
				map[string]string{en: `{"a": "{n}"}`, fr: `{"a": "x"}`}), layout)
	}
}

func TestARegionIsNoDomain(t *testing.T) {
	testkit.Equal(t, []string{`contentc.json:1: error manifest: the kind's files have no language "en"; they have en_US, es_US and fr_FR`},
		translated(t, `"files": "t/*", "translations": {"source": "en", "language": "$file"}`, `"a"`,
			map[string]string{"t/en_US.json": `{"a": "A"}`, "t/es_US.json": `{"a": "A"}`, "t/fr_FR.json": `{"a": "A"}`}))
}

func TestNoLanguageGoesUncheckedInSilence(t *testing.T) {
	testkit.Equal(t, []string{
		`a {"en":"{n}","pt_BR":"x"}`,
		`t/fr.yml:1: warning translation: fr has none of the keys of en, so none of its texts is checked; this one's key is "en.a"`,
		`t/pt_BR.yml:1: error translation: "a" lacks {n}`,
	}, translated(t, `"files": "t/*", "translations": {"source": "en", "language": "$file"}`, `"a"`,
		map[string]string{"t/en.yml": `en: {a: "{n}"}`, "t/fr.yml": `en: {a: x, b: x}`, "t/pt_BR.yml": `pt-BR: {a: x}`, "t/de.yml": `{}`}))
}

func TestUnitysColumnOfIdsIsNoLanguage(t *testing.T) {
	for header, want := range map[string]string{"Key,Id,en": `a {"en":"A"}`, "Key,id,en": `a {"en":"A","id":"12"}`} {
		testkit.Equal(t, []string{want},
			translated(t, `"files": "t.csv", "translations": {"source": "en", "language": "$field"}`, `"a"`, map[string]string{"t.csv": header + "\na,12,A\n"}))
	}
}
