package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// A saveFile is a save on disk.
type saveFile struct {
	path   string      // absolute
	below  string      // its name below the folder or glob that found it; "" if it was named
	output string      // where --output puts it
	info   fs.FileInfo // as it was when read
}

func (f *saveFile) read() (data []byte, fault *diag.Finding, err error) {
	if f.info, err = os.Stat(f.path); err != nil {
		return nil, nil, err
	}
	file, fault, err := files.Read(files.Dir(filepath.Dir(f.path)), filepath.Base(f.path))
	if fault != nil {
		fault.File = f.path
	}
	if file == nil {
		return nil, fault, err
	}
	return []byte(file.Source), nil, nil
}

// backUp keeps the old bytes under the first free name for a backup. One that
// holds them already, as after a run that was cut short, will do.
func (f *saveFile) backUp(old []byte, version saves.Version) (string, error) {
	for n := 1; ; n++ {
		name := saves.BackupName(f.path, version, n)
		switch info, err := os.Lstat(name); {
		case err != nil:
			if err := files.WriteNew(name, old, f.info); !errors.Is(err, fs.ErrExist) {
				return name, err
			}
		case info.Mode().IsRegular() && info.Size() == int64(len(old)):
			if kept, err := os.ReadFile(name); err == nil && string(kept) == string(old) {
				return name, nil
			}
		}
	}
}

// replace gives the save new bytes, unless a running game has saved over it.
func (f *saveFile) replace(data []byte) error {
	now, err := os.Stat(f.path)
	if err != nil {
		return err
	}
	if stampOf(now) != stampOf(f.info) {
		return errors.New("another program changed it meanwhile")
	}
	return files.WriteAtomic(f.path, data)
}

// A fileStamp is the same for two looks at one file that has not been written.
type fileStamp struct{ size, modified int64 }

func stampOf(info fs.FileInfo) fileStamp { return fileStamp{info.Size(), info.ModTime().UnixNano()} }
