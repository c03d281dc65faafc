package view

import (
	"encoding/xml"
	"fmt"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/present/print"
)

type testSuite struct {
	Name     string     `xml:"name,attr"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Cases    []testCase `xml:"testcase"`
}

type testCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	File    string       `xml:"file,attr"`
	Line    int          `xml:"line,attr"`
	Failure *testFailure `xml:"failure"`
}

type testFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes the XML that CI services read, with a suite for each file.
func (t Tests) JUnit(out *print.Printer) error {
	all := struct {
		XMLName  xml.Name    `xml:"testsuites"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Suites   []testSuite `xml:"testsuite"`
	}{Tests: t.Checks, Failures: t.Failed}
	for _, cases := range xslices.GroupBy(t.cases, func(c testCase) string { return c.File }) {
		failed := xslices.Count(cases, func(c testCase) bool { return c.Failure != nil })
		all.Suites = append(all.Suites, testSuite{cases[0].File, len(cases), failed, cases})
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, data)
	}
	return err
}
