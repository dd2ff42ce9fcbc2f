package protocol

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
)

// Code names a kind of error on the wire.
type Code string

// The error codes. docs/protocol.md says when each is given.
const (
	BadRequest    Code = "bad_request"
	HelloFirst    Code = "hello_first"
	BadName       Code = "bad_name"
	BadToken      Code = "bad_token"
	UnknownGame   Code = "unknown_game"
	BadOptions    Code = "bad_options"
	RoomNotFound  Code = "room_not_found"
	RoomFull      Code = "room_full"
	TooManyRooms  Code = "too_many_rooms"
	AlreadyQueued Code = "already_queued"
	NotInRoom     Code = "not_in_room"
	NotSeated     Code = "not_seated"
	StaleMove     Code = "stale_move"
	WrongPhase    Code = "wrong_phase"
	NotYourTurn   Code = "not_your_turn"
	IllegalMove   Code = "illegal_move"
	RateLimited   Code = "rate_limited"
	Unavailable   Code = "unavailable"
	Forbidden     Code = "forbidden"
	NotFound      Code = "not_found"
	BadLink       Code = "bad_link"
	BadAuth       Code = "bad_auth"
	Internal      Code = "internal"
)

// Codes lists them all.
var Codes = []Code{
	BadRequest, HelloFirst, BadName, BadToken, UnknownGame, BadOptions, RoomNotFound, RoomFull, TooManyRooms, AlreadyQueued,
	NotInRoom, NotSeated, StaleMove, WrongPhase, NotYourTurn, IllegalMove, RateLimited, Unavailable, NotFound, Forbidden,
	BadLink, BadAuth, Internal,
}

// Error is a refusal that a client may be shown.
type Error struct {
	Code Code `json:"code"`
	// Text is the refusal as an ICU message, which is its key in the catalogues, and Values fill its holes in order.
	// A refusal that the page cannot meet has no Text. Game is given if the Text is a game's own.
	Text   string `json:"text,omitempty"`
	Values []any  `json:"values,omitempty"`
	Game   string `json:"game,omitempty"`
	// Option names the option that bad_options is about, and Line the line of its text, where those are known. Only Message names the line.
	Option string `json:"option,omitempty"`
	Line   int    `json:"line,omitempty"`
	// Message is in English.
	Message string `json:"message"`
	// Erased goes with the refusal of an erased player's hello.
	Erased bool `json:"erased,omitempty"`
	// Remedy is for the log. A refusal by a limit says here what the operator can do about it.
	Remedy string `json:"-"`
}

func (e *Error) Error() string { return e.Message }

// Errorf makes a refusal that a person may meet on the page. The format is one string literal, and needs a line in each catalogue.
// Its verbs are %d, and %s for a code or a name: an argument is never translated.
func (c Code) Errorf(format string, args ...any) error {
	return c.Limitf("", format, args...)
}

// Is reports whether an error is a refusal with this code.
func (c Code) Is(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code == c
}

// Limitf is Errorf for a refusal by a limit.
func (c Code) Limitf(remedy, format string, args ...any) error {
	return &Error{Code: c, Text: textOf(format), Values: args, Message: fmt.Sprintf(format, args...), Remedy: remedy}
}

// Englishf makes a refusal that only a programmer or an operator meets. In another language, the page has a general sentence for its code.
func (c Code) Englishf(format string, args ...any) error {
	return &Error{Code: c, Message: fmt.Sprintf(format, args...)}
}

// Worded makes a refusal whose message cannot be translated as it stands. The text is the ICU message for the page.
func (c Code) Worded(message, text string, values ...any) error {
	return &Error{Code: c, Text: text, Values: values, Message: message}
}

var verb = regexp.MustCompile(`%[ds]`)

// textOf numbers the verbs of a format: "seat %d is taken" becomes "seat {0} is taken".
func textOf(format string) string {
	hole := -1
	return verb.ReplaceAllStringFunc(format, func(string) string {
		hole++
		return "{" + strconv.Itoa(hole) + "}"
	})
}

// Refusal gives the refusal in an error, or nil if it has none.
func Refusal(err error) *Error {
	refusal, _ := errors.AsType[*Error](err)
	return refusal
}

// The close codes that the server uses.
const (
	CloseBinary     = 1003
	CloseNotUTF8    = 1007
	ClosePolicy     = 1008
	CloseRestarting = 1012
	CloseFull       = 1013
)

// The reasons in a left message.
const (
	LeftNoShow    = "no_show"
	LeftElsewhere = "left"
	LeftRemoved   = "removed"
	LeftWithdrawn = "withdrawn"
	LeftExpired   = "expired"
	LeftFailed    = "failed"
	LeftClosed    = "closed"
)
