// Package lsp is the language server. It holds only protocol: package assist has the
// answers, and package edit the changes.
//
// One goroutine reads messages and applies edits to the open buffers. Another loads
// each project that has changed, whole, and publishes its findings; edits that arrive
// meanwhile share the next load. A third looks at the disk. Each request runs on its own
// goroutine, against a [snapshot] that nothing changes.
//
// The server writes no file. Its changes go to the editor, which can undo them.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/contentc/contentc/internal/workspace"
)

// ErrNoShutdown says that the client asked the server to exit without shutting it down.
var ErrNoShutdown = errors.New("the client sent exit before shutdown")

type server struct {
	conn
	ws      workspace.Workspace // says what mods to load
	version string
	client  capabilities
	stage   stage
	wake    chan struct{}  // some project may need a load
	pending sync.WaitGroup // requests

	mu       sync.Mutex
	roots    map[string][]string // the folders of the projects in each of the editor's folders
	buffers  map[string]*buffer  // by path
	homes    map[string]string   // the folder of the project nearest to each buffer, or ""
	projects map[string]*project // by folder
}

type stage uint8

const (
	starting stage = iota
	serving
	stopping
)

// Serve speaks the Language Server Protocol until the client ends it, or in does. It
// loads projects as ws would.
func Serve(ctx context.Context, in io.Reader, out io.Writer, ws workspace.Workspace, version string) error {
	s := &server{
		conn: conn{in: bufio.NewReader(in), out: out}, ws: ws, version: version, wake: make(chan struct{}, 1),
		roots: map[string][]string{}, buffers: map[string]*buffer{}, homes: map[string]string{}, projects: map[string]*project{},
	}
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	background.Go(func() { s.publishFindings(ctx) })
	background.Go(func() { workspace.Poll(ctx, s.refresh, s.discover) })
	defer background.Wait()
	defer stop()
	defer s.pending.Wait()

	for {
		m, err := s.read()
		switch _, malformed := errors.AsType[*failure](err); {
		case malformed:
			s.reply(m.ID, nil, err)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case m.Method == "": // a response, of which none is needed
		case m.Method == "exit" && s.stage != stopping:
			return ErrNoShutdown
		case m.Method == "exit":
			return nil
		case m.ID != nil:
			s.request(m)
		case s.stage == serving:
			if err := guard(func() error { return s.notification(m) }); err != nil {
				s.log(fmt.Errorf("%s: %w", m.Method, err))
			}
		}
	}
}

// A job works out the answer to a request.
type job func() (result any, err error)

// request starts to answer one. What it asks about is settled before the next edit is read.
func (s *server) request(m message) {
	work, err := s.prepare(m)
	if err != nil {
		s.reply(m.ID, nil, err)
		return
	}
	s.pending.Go(func() {
		var result any
		err := guard(func() (err error) {
			result, err = work()
			return err
		})
		s.reply(m.ID, result, err)
	})
	// The next read blocks this thread. While a load has the other cores, the answer
	// would wait until the scheduler notices, which can take 10 ms.
	runtime.Gosched()
}

func (s *server) prepare(m message) (job, error) {
	switch {
	case s.stage == starting && m.Method == "initialize":
		return s.initialize(m.Params)
	case s.stage == starting:
		return nil, failf(notInitialized, "the first request must be initialize")
	case s.stage == stopping:
		return nil, failf(invalidRequest, "the server has been shut down")
	}
	switch m.Method {
	case "initialize":
		return nil, failf(invalidRequest, "the server is initialized already")
	case "shutdown":
		s.stage = stopping
		s.pending.Wait()
		return func() (any, error) { return nil, nil }, nil
	case "textDocument/completion":
		return onDocument(s, m.Params, s.complete)
	case "textDocument/hover":
		return onSnapshot(s, m.Params, s.hover)
	case "textDocument/definition":
		return onSnapshot(s, m.Params, s.definition)
	case "textDocument/references":
		return onSnapshot(s, m.Params, s.references)
	case "textDocument/inlayHint":
		return onSnapshot(s, m.Params, s.inlayHints)
	case "textDocument/prepareRename":
		return onSnapshot(s, m.Params, s.prepareRename)
	case "textDocument/rename":
		return onSnapshot(s, m.Params, s.rename)
	case "textDocument/codeAction":
		return onSnapshot(s, m.Params, s.codeActions)
	case "workspace/symbol":
		params, err := decode[symbolParams](m.Params)
		return func() (any, error) { return s.symbols(params), nil }, err
	}
	return nil, failf(methodNotFound, "no method %q", m.Method)
}

func (s *server) notification(m message) error {
	switch m.Method {
	case "textDocument/didOpen":
		return with(m.Params, s.didOpen)
	case "textDocument/didChange":
		return with(m.Params, s.didChange)
	case "textDocument/didSave":
		return with(m.Params, s.didSave)
	case "textDocument/didClose":
		return with(m.Params, s.didClose)
	case "workspace/didChangeWorkspaceFolders":
		return with(m.Params, s.didChangeFolders)
	case "initialized", "workspace/didChangeWatchedFiles":
		s.discover()
		s.recheckDisk()
	}
	return nil
}

func with[P any](raw json.RawMessage, handle func(P) error) error {
	params, err := decode[P](raw)
	if err != nil {
		return err
	}
	return handle(params)
}

// guard turns a panic into an error, so that a bug in one answer does not end the server.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = failf(internalError, "contentc has a bug: %v", cause)
		}
	}()
	return work()
}

// The types of a message for the user.
const (
	errorMessage = 1
	infoMessage  = 3
)

type messageParams struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

func (s *server) log(err error) {
	s.notify("window/logMessage", messageParams{errorMessage, err.Error()})
}
