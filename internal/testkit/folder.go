package testkit

import "testing/fstest"

// Folder returns a folder in memory that holds each text under its name.
func Folder(texts map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}
