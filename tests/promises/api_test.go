package promises

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// goAPI returns a line for each exported name of each package that others can import.
func goAPI(t *testing.T) []string {
	var lines []string
	err := fs.WalkDir(os.DirFS(repository), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (slices.Contains([]string{"internal", "cmd", "tests", "testdata"}, entry.Name()) || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(repository, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.FileExports(file)
		for _, decl := range file.Decls {
			for _, line := range declared(decl) {
				lines = append(lines, "go "+filepath.ToSlash(filepath.Dir(name))+": "+line)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func declared(decl ast.Decl) (lines []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		name := decl.Name.Name
		if decl.Recv != nil {
			if !ast.IsExported(strings.TrimPrefix(typesOf(decl.Recv), "*")) {
				return nil
			}
			name = "(" + typesOf(decl.Recv) + ") " + name
		}
		return []string{"func " + name + strings.TrimPrefix(spell(decl.Type), "func")}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				lines = append(lines, declaredType(spec)...)
			case *ast.ValueSpec:
				lines = append(lines, declaredValues(decl.Tok, spec)...)
			}
		}
	}
	return lines
}

func declaredValues(keyword token.Token, spec *ast.ValueSpec) (lines []string) {
	for i, name := range spec.Names {
		line := keyword.String() + " " + name.Name
		if spec.Type != nil {
			line += " " + spell(spec.Type)
		}
		if i < len(spec.Values) && (keyword == token.CONST || spec.Type == nil) {
			line += " = " + spell(spec.Values[i])
		}
		lines = append(lines, line)
	}
	return lines
}

func declaredType(spec *ast.TypeSpec) []string {
	head := "type " + spec.Name.Name
	if spec.Assign.IsValid() {
		head += " ="
	}
	switch definition := spec.Type.(type) {
	case *ast.SelectorExpr: // of an internal package, whose names are free to change
		return []string{head}
	case *ast.StructType:
		return append(declaredFields(spec.Name.Name, definition), head+" struct")
	default:
		return []string{head + " " + spell(definition)}
	}
}

func declaredFields(owner string, definition *ast.StructType) (lines []string) {
	for _, field := range definition.Fields.List {
		rest := spell(field.Type)
		if field.Tag != nil {
			rest += " " + field.Tag.Value
		}
		if len(field.Names) == 0 {
			lines = append(lines, "field "+owner+" embeds "+rest)
		}
		for _, name := range field.Names {
			lines = append(lines, "field "+owner+"."+name.Name+" "+rest)
		}
	}
	return lines
}

// spell returns a type or a value, with no names of parameters, which are free to change.
func spell(e ast.Expr) string {
	if f, ok := e.(*ast.FuncType); ok {
		return "func(" + typesOf(f.Params) + ") (" + typesOf(f.Results) + ")"
	}
	return types.ExprString(e)
}

func typesOf(fields *ast.FieldList) string {
	var all []string
	for i := 0; fields != nil && i < len(fields.List); i++ {
		all = append(all, slices.Repeat([]string{spell(fields.List[i].Type)}, max(len(fields.List[i].Names), 1))...)
	}
	return strings.Join(all, ", ")
}
