package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
)

// A message is a request, a notification or a response of JSON-RPC.
type message struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *failure        `json:"error,omitempty"`
}

// A failure is an error as a response carries it.
type failure struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (f *failure) Error() string { return f.Message }

// The codes of failures.
const (
	parseError      = -32700
	invalidRequest  = -32600
	methodNotFound  = -32601
	invalidParams   = -32602
	internalError   = -32603
	notInitialized  = -32002
	contentModified = -32801
	requestFailed   = -32803
)

func failf(code int, format string, args ...any) *failure {
	return &failure{code, fmt.Sprintf(format, args...)}
}

// A conn is a stream of messages, each after a header that gives its length. Any
// goroutine may write to it.
type conn struct {
	in *bufio.Reader

	mu  sync.Mutex
	out io.Writer
}

// read returns the next message. After a [*failure], it can be called again.
func (c *conn) read() (m message, err error) {
	const field = "content-length:"

	length, inHeader := int64(-1), false
	for {
		line, err := c.in.ReadString('\n')
		if err != nil {
			return m, err
		}
		// The body of a message with a wrong header runs into the next header.
		if line = strings.ToLower(strings.TrimSpace(line)); strings.Contains(line, field) {
			if length, err = strconv.ParseInt(strings.TrimSpace(line[strings.LastIndex(line, field)+len(field):]), 10, 32); err != nil {
				length = -1
			}
		} else if line == "" && inHeader {
			break
		}
		inHeader = line != ""
	}
	if length < 0 {
		return m, failf(parseError, "a message needs a Content-Length header with its number of bytes")
	}
	var body bytes.Buffer
	if _, err := io.CopyN(&body, c.in, length); err != nil {
		return m, err
	}
	err = json.Unmarshal(body.Bytes(), &m)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return m, failf(parseError, "the message is not JSON: %v", err)
	}
	if err != nil || m.Method == "" && m.Result == nil && m.Error == nil {
		return m, failf(invalidRequest, "a message is an object with a method, or else a response")
	}
	return m, nil
}

// write drops a message if the client has gone, which the next read then shows.
func (c *conn) write(m message) {
	m.Version = "2.0"
	body := encode(m)
	c.mu.Lock()
	defer c.mu.Unlock()
	_, _ = c.out.Write(append(fmt.Appendf(nil, "Content-Length: %d\r\n\r\n", len(body)), body...))
}

func (c *conn) notify(method string, params any) {
	c.write(message{Method: method, Params: encode(params)})
}

func (c *conn) reply(id json.RawMessage, result any, err error) {
	if id == nil {
		id = encode(nil)
	}
	switch f, isFailure := errors.AsType[*failure](err); {
	case isFailure:
		c.write(message{ID: id, Error: f})
	case err != nil:
		c.write(message{ID: id, Error: failf(requestFailed, "%v", err)})
	default:
		c.write(message{ID: id, Result: encode(result)})
	}
}

func encode(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // the protocol's types always can be
	}
	return data
}

func decode[P any](raw json.RawMessage) (params P, err error) {
	if err := json.Unmarshal(raw, &params); err != nil {
		return params, failf(invalidParams, "invalid parameters: %v", err)
	}
	return params, nil
}
