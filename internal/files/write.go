package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/natefinch/atomic"
)

// WriteAtomic gives a file new bytes all at once: whenever the process or the
// disk fails, the file holds the old bytes or the new. A file that exists keeps
// its mode, and a link is written through. A new file gets the mode that the
// umask allows; its folder must exist.
//
// The bytes wait in a hidden file beside the target. A failure removes that
// file, but a killed process may leave it.
func WriteAtomic(path string, data []byte) error {
	target, old, err := follow(path)
	if err == nil {
		err = publish(target, data, old, atomic.ReplaceFile)
	}
	return writeError(path, err)
}

// WriteNew is like [WriteAtomic], but fails with [fs.ErrExist] if anything has
// the name already. The file takes the mode and owner of like, unless it is nil.
func WriteNew(path string, data []byte, like fs.FileInfo) error {
	return writeError(path, publish(path, data, like, claim))
}

const tempPrefix, tempSuffix = ".contentc-", ".tmp"

// IsTemporary reports whether a file is one that a killed write may have left.
func IsTemporary(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix)
}

// follow returns the name at the end of a chain of links, and the file that has
// it, or nil.
func follow(path string) (string, fs.FileInfo, error) {
	const maxLinks = 40
	for range maxLinks {
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return path, nil, nil
		case err != nil:
			return "", nil, err
		case info.Mode().IsRegular():
			return path, info, nil
		case info.Mode()&fs.ModeSymlink == 0:
			return "", nil, errors.New("not a regular file")
		}
		next, err := os.Readlink(path)
		if err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(next) {
			dir, _ := filepath.Split(path)
			next = dir + next // not cleaned, since a ".." may follow a link
		}
		path = next
	}
	return "", nil, syscall.ELOOP
}

// publish writes a temporary file beside path, and has place give it that name.
func publish(path string, data []byte, like fs.FileInfo, place func(temp, path string) error) error {
	mode := fs.FileMode(0o666)
	if like != nil {
		mode = 0o600 // until it has its owner
	}
	dir, _ := filepath.Split(path)
	temp := dir + tempPrefix + rand.Text() + tempSuffix
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temp)

	err = fill(f, data, like)
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = place(temp, path)
	}
	if err == nil {
		syncFolder(dir + ".")
	}
	return err
}

func fill(f *os.File, data []byte, like fs.FileInfo) error {
	if _, err := f.Write(data); err != nil {
		return err
	}
	if like != nil {
		// A memory card or a share may have neither owners nor modes to set.
		copyOwner(f, like)
		_ = f.Chmod(like.Mode())
	}
	return f.Sync()
}

// claim gives a file a name that nothing has.
func claim(temp, path string) error {
	if err := os.Link(temp, path); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// Where there are no hard links, an empty file holds the name meanwhile.
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = f.Close(); err == nil {
		err = atomic.ReplaceFile(temp, path)
	}
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}

// syncFolder makes a new name outlast a power cut, on systems that can.
func syncFolder(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}

// writeError names the file that was asked for, and never the temporary one.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: path, Err: Cause(err)}
}
