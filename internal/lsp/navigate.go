package lsp

import (
	"github.com/contentc/contentc/internal/assist"
	"github.com/contentc/contentc/internal/base/xslices"
)

func (*server) definition(v view, params positionParams) (any, error) {
	return xslices.Map(assist.Definitions(v.Game, v.name, v.offset(params.Position)), v.locate), nil
}

type referenceParams struct {
	positionParams
	Context struct {
		IncludeDeclaration bool `json:"includeDeclaration"`
	} `json:"context"`
}

func (*server) references(v view, params referenceParams) (any, error) {
	return xslices.Map(assist.References(v.Game, v.name, v.offset(params.Position), params.Context.IncludeDeclaration), v.locate), nil
}

type symbolParams struct {
	Query string `json:"query"`
}

type symbol struct {
	Name      string   `json:"name"`
	Kind      int      `json:"kind"`
	Location  location `json:"location"`
	Container string   `json:"containerName"`
}

// symbolKinds are the protocol's numbers for what a search finds.
var symbolKinds = [...]int{assist.Entry: 19, assist.File: 1, assist.Constant: 14, assist.Function: 12}

func (s *server) symbols(params symbolParams) []symbol {
	found := []symbol{}
	for _, p := range s.allProjects() {
		if snap := s.current(p); snap.err == nil {
			for _, named := range assist.Search(snap.Game, params.Query) {
				found = append(found, symbol{named.Name, symbolKinds[named.Category], snap.locate(named.Location), named.Detail})
			}
		}
	}
	return found
}
