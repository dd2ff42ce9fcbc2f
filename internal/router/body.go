package router

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
)

const maxBody = 64 << 10

// ReadBody gives a request's body, which is one JSON object. No body counts as an empty one.
func ReadBody(w http.ResponseWriter, r *http.Request) ([]byte, error) { return readBody(w, r, maxBody) }

func readBody(w http.ResponseWriter, r *http.Request, most int64) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, most))
	body = bytes.TrimSpace(body)
	switch {
	case err != nil:
		return nil, protocol.BadRequest.Englishf("the body must be whole, and at most %d KiB", most>>10)
	case len(body) == 0:
		return []byte("{}"), nil
	case body[0] != '{' || !json.Valid(body):
		return nil, protocol.BadRequest.Englishf("the body must be one JSON object")
	}
	return body, nil
}

// ReadJSON decodes a request's body into a struct. It refuses a field that the struct lacks, which is likely a misspelt one.
func ReadJSON(w http.ResponseWriter, r *http.Request, into any) error {
	return ReadJSONUpTo(w, r, maxBody, into)
}

// ReadJSONUpTo is [ReadJSON] for a route whose body may have this many bytes.
func ReadJSONUpTo(w http.ResponseWriter, r *http.Request, most int64, into any) error {
	body, err := readBody(w, r, most)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return BadField(wrong.Field, jsonKind(wrong.Type))
	}
	if _, isRefusal := errors.AsType[*protocol.Error](err); err == nil || isRefusal {
		return err
	}
	return protocol.BadRequest.Englishf("the body cannot be read: %.100s", strings.TrimPrefix(err.Error(), "json: "))
}

// BadField refuses a field of a body or a query, and says what it must be.
func BadField(name, want string) error {
	return protocol.BadRequest.Englishf("the field %s must be %s", name, want)
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "an object"
	default:
		return "a whole number"
	}
}
