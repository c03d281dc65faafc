package files

import (
	"errors"
	"io/fs"
	"os"
)

// Cause drops the system call and the paths from a file's error, for a message
// that names the file as the user did.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}
