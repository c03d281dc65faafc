package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
)

// largest are files just inside the documented limits on size, and then projects that
// must be stopped at the limits on findings and on memory.
var largest = []struct {
	name    string
	listing listing
	entries int
	copies  int // of the file, besides the first
	status  int
	says    string
}{
	{name: "wide", listing: wideList, entries: 12_000},
	{name: "anchors", listing: anchoredList, entries: 900_000},
	{name: "xlsx", listing: workbook, entries: 990_000},
	{name: "tres", listing: tresList, entries: 2_000_000},
	{name: "unity", listing: unityList, entries: 2_000_000},
	{name: "po", listing: poList, entries: 2_000_000},
	{name: "fluent", listing: fluentList, entries: 2_000_000},
	{name: "yaml", listing: yamlList, entries: 2_000_000},
	{name: "json", listing: jsonList, entries: 2_000_000},
	{name: "csv", listing: csvList, entries: 2_000_000},

	{name: "duplicate-keys", listing: listing{"items.json", itemRefs, "[", `{"id": %q, "id": %d, "id": %q},`, "]"}, entries: 2_000_000, status: 1, says: "250,000 findings"},
	{name: "unknown-refs", listing: jsonList.with(`"refs": {"next": "item", "slot": "item", "cost": "item"}`), entries: 2_000_000, status: 1, says: "250,001 errors"},
	{name: "broken-rules", listing: jsonList.with(`"rules": [{"check": "self.cost < 0"}, {"check": "self.weight < 0"}]`), entries: 2_000_000, status: 1, says: "250,001 errors"},
	{name: "many-files", listing: jsonList, entries: 2_000_000, copies: 9, status: 2, says: "4 GiB of memory"},
}

func (l listing) with(settings string) listing {
	l.settings = settings
	return l
}

// checkLargest checks each of the largest projects in a process that Linux holds to 4 GiB.
func (w *workshop) checkLargest() error {
	fmt.Println("| File | Entries | Size | Peak memory |\n|---|--:|--:|--:|")
	for _, l := range largest {
		j, err := w.checkListing(l.name, l.listing, l.entries)
		if err != nil {
			return err
		}
		for i := range l.copies {
			err = cmp.Or(err, os.Link(filepath.Join(j.dir, l.listing.file), filepath.Join(j.dir, fmt.Sprint(i, l.listing.file))))
		}
		if err != nil {
			return err
		}
		if l.status != 0 {
			j.status, j.says = l.status, l.says
		}
		j.args = append([]string{"sh", "-c", `ulimit -d 4194304 && exec "$@" 2>&1`, "sh"}, j.args...)
		if c, err := j.run(false); err == nil {
			fmt.Printf("| %s | %d | %d MiB | %d MiB |\n", l.name, l.entries, j.input/mebibyte, c.memory/mebibyte)
		} else {
			fmt.Printf("| %s | %d | %d MiB | failed: %.200q |\n", l.name, l.entries, j.input/mebibyte, err)
		}
		if err := os.RemoveAll(j.dir); err != nil {
			return err
		}
	}
	return nil
}
