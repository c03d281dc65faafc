package lsp_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/contentc/contentc/content"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/clitest"
	"github.com/contentc/contentc/internal/testkit/lsptest"
)

type location struct {
	URI   string
	Range lsptest.Range
}

func (s *session) places(method string, params object) []string {
	s.t.Helper()
	var found []location
	s.must(s.Call("textDocument/"+method, params, &found))
	return xslices.Map(found, func(at location) string { return s.name(at.URI) + " " + at.Range.String() })
}

func (s *session) offers(params object) (offers []string) {
	s.t.Helper()
	var list struct {
		Items []struct{ TextEdit textEdit }
	}
	s.must(s.Call("textDocument/completion", params, &list))
	for _, item := range list.Items {
		offers = append(offers, item.TextEdit.Range.String()+" "+item.TextEdit.NewText)
	}
	return offers
}

func TestNavigationSeesUnsavedText(t *testing.T) {
	s := start(t, small())
	s.replace("skills.json", "[", "[\n{\"😀\": 1, \"id\": \"axe\"},")
	s.replace(knight, `"plate"`, `"😀", "axe"`)
	testkit.Equal(t, []string{"skills.json 1:17-1:20"}, s.places("definition", s.after(knight, "ax")))
	testkit.Equal(t, []string{knight + " 0:19-0:22"}, s.places("references", s.after("skills.json", "ax")))

	var found []struct {
		Name, ContainerName string
		Location            location
	}
	s.must(s.Call("workspace/symbol", object{"query": "ax"}, &found))
	testkit.Equal(t, fmt.Sprintf("[{axe skill {%s 1:17-1:20}}]", s.uri("skills.json")), fmt.Sprint(found))
}

func TestCompletionKnowsAFileWhileThatDoesNotParse(t *testing.T) {
	s := start(t, small())
	s.replace("numbers.json", `{`, `{"😀": 0, "alpha": 1, `)
	s.places("definition", s.after("numbers.json", "alp")) // which waits until that text is loaded
	s.replace("numbers.json", `a * 3"}`, "al")
	testkit.Equal(t, []string{"0:43-0:45 alpha"}, s.offers(s.after("numbers.json", "const.al")))

	s.replace(knight, `plate"]}`, "b")
	s.replace("skills.json", `"bow"`, `"bolas"`)
	testkit.Equal(t, []string{"0:13-0:14 bolas"}, s.offers(s.after(knight, `["b`)))
}

func TestABraceThatOpensAnObjectBringsUpNoList(t *testing.T) {
	s := start(t, small())
	s.openWith("classes/new.json", "{")
	params := s.after("classes/new.json", "{")
	testkit.Equal(t, []string{`0:1-0:1 "skills": `}, s.offers(params))
	params["context"] = object{"triggerKind": 2, "triggerCharacter": "{"}
	testkit.Equal(t, nil, s.offers(params))
}

func TestAUsersTextStaysTextInAHover(t *testing.T) {
	texts := small()
	texts["contentc.json"] = strings.Replace(texts["contentc.json"], `"skills.*"`, `"skills.*", "text": {"tip": {}}`, 1)
	texts["skills.json"] = "[{\"id\": \"plate\", \"tip\": \"``` ![x](y) <b>{const.b}\"}]"
	s := start(t, texts)
	var h struct{ Contents struct{ Kind, Value string } }
	s.must(s.Call("textDocument/hover", s.after("skills.json", "<b"), &h))
	testkit.Equal(t, "markdown \\`\\`\\` !\\[x\\](y) \\<b\\>6", h.Contents.Kind+" "+h.Contents.Value)
	s.must(s.Call("textDocument/hover", s.after(knight, "pla"), &h))
	if sheet := h.Contents.Value; !strings.HasPrefix(sheet, "``````text\nskill plate") || !strings.Contains(sheet, "``` ![x](y) <b>6") || !strings.HasSuffix(sheet, "\n``````") {
		t.Errorf("the hover is\n%s", sheet)
	}
}

func TestAHintShowsADerivedConstantAsItNowIs(t *testing.T) {
	s := start(t, small())
	s.replace("numbers.json", "2", "2.5")
	params := s.about("numbers.json")
	params["range"] = lsptest.Range{End: lsptest.Position{Line: 1}}
	var hints []struct {
		Position lsptest.Position
		Label    string
	}
	s.must(s.Call("textDocument/inlayHint", params, &hints))
	testkit.Equal(t, "[{{0 30} = 7.5}]", fmt.Sprint(hints))
}

func (s *session) rename(name, after, to string) (w workspaceEdit, err error) {
	params := s.after(name, after)
	params["newName"] = to
	return w, s.Call("textDocument/rename", params, &w)
}

func TestARenameIsTheEditThatTheCommandMakes(t *testing.T) {
	for _, c := range []struct{ file, after, kind, from, to string }{
		{"classes/thief.json", "{", "class", "thief", "rogue"}, // moves a file, and creates a migration
		{"classes/thief.json", `"pla`, "skill", "plate", "plate_armor"},
		{"class_abilities.json", `"back_d`, "ability", "back_door", "trojan"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			t.Run(c.from, func(t *testing.T) {
				texts := tree(t, folder(t, content.FS))
				for name, text := range texts {
					if lineEnd != "\n" && name != "contentc.lock" {
						texts[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", lineEnd)
					}
				}
				s, byCommand := start(t, texts), folder(t, testkit.Folder(texts))
				clitest.Must(t, byCommand, "rename", c.kind, c.from, c.to)

				s.open(c.file)
				var prepared struct{ Placeholder string }
				s.must(s.Call("textDocument/prepareRename", s.after(c.file, c.after), &prepared))
				testkit.Equal(t, c.from, prepared.Placeholder)
				w, err := s.rename(c.file, c.after, c.to)
				s.must(err)
				testkit.Equal(t, texts, tree(t, s.dir), "before the editor applies it")
				s.apply(w)
				testkit.Equal(t, tree(t, byCommand), tree(t, s.dir))
				s.findings()
			})
		}
	}
}

func TestARenameSaysWhyItCannotBeMadeAndWhatIsLeft(t *testing.T) {
	texts := small()
	texts["notes.txt"] = "the plate is heavy"
	s := start(t, texts)
	_, err := s.rename(knight, "pla", "bow")
	testkit.Equal(t, `the skill "bow" exists already; to merge the two, delete "plate" and run this again`, fmt.Sprint(err))
	_, err = s.rename("numbers.json", `"a`, "c")
	testkit.Equal(t, "only the id of an entry can be renamed, and none is here", fmt.Sprint(err))
	_, err = s.rename(knight, "pla", "mail")
	s.must(err)
	testkit.Equal(t, []string{`"plate" still appears in 1 place: notes.txt:1:5`}, s.Shown())

	s.openWith("classes/new.json", `{"skills": ["plate"`)
	_, err = s.rename(knight, "pla", "mail")
	testkit.Equal(t, "an error may hide some uses of the id; first fix the files that do not parse, and the manifest", fmt.Sprint(err))
}

func TestARenameEditsAFileOfAnotherEncodingOnlyIfTheEditorHasDecodedIt(t *testing.T) {
	const refusal = `skills.json is not UTF-8, and the editor may damage it; open it in its own encoding, or run "contentc rename"`

	texts := small()
	texts["contentc.json"] = strings.Replace(texts["contentc.json"], `"format": 1`, `"format": 1, "encoding": "windows-1252"`, 1)
	texts["skills.json"] = "[{\"id\": \"\xe9p\xe9e\"}, {\"id\": \"plate\"}]"
	s := start(t, texts)
	_, err := s.rename(knight, "pla", "mail")
	testkit.Equal(t, refusal, fmt.Sprint(err), "while it is closed")

	s.openWith("skills.json", strings.ToValidUTF8(texts["skills.json"], "\uFFFD"))
	_, err = s.rename(knight, "pla", "mail")
	testkit.Equal(t, refusal, fmt.Sprint(err), "while it is open as UTF-8")

	s.openWith("skills.json", `[{"id": "épée"}, {"id": "plate"}]`)
	w, err := s.rename(knight, "pla", "mail")
	s.must(err)
	s.apply(w)
	testkit.Equal(t, `[{"id": "épée"}, {"id": "mail"}]`, s.text("skills.json"))
}

func TestARenameInAModLeavesAnotherModsNamesakeAlone(t *testing.T) {
	texts := small()
	texts["contentc.json"] = strings.Replace(texts["contentc.json"], `"format": 1`, `"format": 1, "mods": {"mods/*": {}}`, 1)
	texts["mods/a/skills.json"], texts["mods/b/skills.json"] = `[{"id": "axe"}]`, `[{"id": "axe"}]`
	s := start(t, texts)
	w, err := s.rename("mods/b/skills.json", "ax", "adze")
	s.must(err)
	s.apply(w)
	texts["mods/b/skills.json"] = `[{"id": "adze"}]`
	testkit.Equal(t, texts, tree(t, s.dir))
}

func TestAnEditorThatCannotMoveFilesGetsNoHalfOfARename(t *testing.T) {
	t.Parallel()
	dir := folder(t, testkit.Folder(small()))
	s := launch(t, dir, "")
	s.must(s.Call("initialize", object{"rootUri": nil, "capabilities": object{}}, nil))
	s.open(knight)
	_, err := s.rename(knight, "{", "paladin")
	testkit.Equal(t, `this moves or creates a file, which this editor does not support; run "contentc rename"`, fmt.Sprint(err))

	params := s.after(knight, "pla")
	params["newName"] = "mail"
	var w struct{ Changes map[string][]textEdit }
	s.must(s.Call("textDocument/rename", params, &w))
	testkit.Equal(t, "[{0:13-0:18 mail}] [{0:9-0:14 mail}]", fmt.Sprint(w.Changes[s.uri(knight)], w.Changes[s.uri("skills.json")]))
}

func TestAQuickFixWritesTheSuggestion(t *testing.T) {
	for _, c := range []struct{ file, right, wrong, only string }{
		{knight, "plate", "plaet", "quickfix"},
		{knight, "plate", "Plate", "source.fixAll"},
		{"numbers.json", "const", "cosnt", "quickfix"},
		{"contentc.json", "constants", "constnats", "quickfix"},
		{"contentc.json", "classes/", "clases/", "quickfix"},
	} {
		t.Run(c.wrong, func(t *testing.T) {
			s := start(t, small())
			s.replace(c.file, c.right, c.wrong)
			params := s.after(c.file, c.wrong)
			params["range"], params["context"] = object{"start": params["position"], "end": params["position"]}, object{"only": []string{c.only}}
			var actions []struct{ Edit workspaceEdit }
			s.must(s.Call("textDocument/codeAction", params, &actions))
			if len(actions) != 1 {
				t.Fatalf("there are %d actions", len(actions))
			}
			s.write(c.file, s.text(c.file))
			s.apply(actions[0].Edit)
			testkit.Equal(t, small(), tree(t, s.dir))
		})
	}
}

func TestEachOfSeveralCloseNamesIsAQuickFix(t *testing.T) {
	texts := small()
	texts["skills.json"], texts[knight] = `[{"id": "plate1"}, {"id": "plate2"}]`, `{"skills": ["plate"]}`
	s := start(t, texts)
	s.open(knight)
	s.findings(knight + ` 0:12-0:19 no skill "plate" (did you mean "plate1" or "plate2"?)`)
	params := s.after(knight, "pla")
	params["range"] = object{"start": params["position"], "end": params["position"]}
	var actions []struct{ Title string }
	s.must(s.Call("textDocument/codeAction", params, &actions))
	testkit.Equal(t, `[{Change to "plate1"} {Change to "plate2"}]`, fmt.Sprint(actions))
}

func TestAMalformedMessageGetsAnErrorAndTheServerLivesOn(t *testing.T) {
	s := start(t, small())
	s.open(knight)
	hover := `{"id": 1, "method": "textDocument/hover", "params": `
	for body, want := range map[string]int{
		`{"id": 1, "method": `:                -32700,
		"":                                    -32700,
		`[1]`:                                 -32600,
		`{"id": 1}`:                           -32600,
		`{"id": 1, "method": 5}`:              -32600,
		`{"id": 1, "method": "initialize"}`:   -32600,
		`{"id": "a", "method": "no/such"}`:    -32601,
		hover + `5}`:                          -32602,
		hover + `{}}`:                         -32602,
		hover + `{"position": {"line": -1}}}`: -32602,
		`{"id": 1, "method": "workspace/symbol"}`: -32602,
	} {
		s.must(s.Send(body))
		m, err := s.Response()
		s.must(err)
		testkit.Equal(t, want, m.Error.Code, body)
	}
	for _, header := range []string{"Content-Length: many\r\n\r\n{}", "Content-Type: none\r\n\r\n"} {
		_, err := io.WriteString(s.to, header)
		m, responseErr := s.Response()
		s.must(errors.Join(err, responseErr))
		testkit.Equal(t, -32700, m.Error.Code, header)
		s.must(s.Call("textDocument/hover", s.after(knight, "pla"), nil))
	}

	s.must(s.Send(`{"method": "textDocument/didChange", "params": []}`))
	s.must(s.Change(s.uri("closed.json"), 2, nil, ""))
	s.must(s.Open("untitled:1", "{"))
	far := lsptest.Position{Line: 99, Character: 99}
	for _, uri := range []string{s.uri(knight), s.uri("none.json"), "untitled:1", lsptest.URI(s.dir)} {
		for _, method := range []string{"hover", "completion", "definition", "references", "inlayHint", "codeAction"} {
			s.must(s.Call("textDocument/"+method, object{"textDocument": object{"uri": uri}, "position": far}, nil))
		}
	}
	testkit.Equal(t, 2, len(s.Shown()))
	s.replace(knight, "plate", "zzzzz")
	s.findings(knight + ` 0:12-0:19 no skill "zzzzz"`)
}

func TestASessionStartsAndEndsAsTheProtocolSays(t *testing.T) {
	t.Parallel()
	code := func(err error) int {
		if failure, ok := errors.AsType[*lsptest.Error](err); ok {
			return failure.Code
		}
		return 0
	}
	s := launch(t, t.TempDir(), "")
	testkit.Equal(t, -32002, code(s.Call("shutdown", nil, nil)))
	s.must(s.Initialize(s.dir))
	s.must(s.Call("shutdown", nil, nil))
	testkit.Equal(t, -32600, code(s.Call("workspace/symbol", object{}, nil)))
	s.must(s.Notify("exit", nil))
	testkit.Equal(t, 0, <-s.status)

	s = startIn(t, s.dir)
	s.must(s.Notify("exit", nil))
	testkit.Equal(t, 1, <-s.status)
}
