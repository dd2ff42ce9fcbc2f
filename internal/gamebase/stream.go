package gamebase

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

// Stream is a random stream, as docs/fairness.md describes it.
type Stream struct {
	seed   [32]byte
	prefix string
	block  int
	mac    hash.Hash // made at the first draw
	quick  *rand.PCG // only in a stream from NewQuickStream
}

// fixedDrawsVariable is set by the linker, and only in the build that e2e/programs.js makes. With the variable
// of that name, every match has the same draws, so that a browser test can reach a rare ending.
var fixedDrawsVariable string

var fixedDraws = fixedDrawsVariable != "" && os.Getenv(fixedDrawsVariable) != ""

// NewStream gives the stream with this label, at position 0.
func NewStream(seed [32]byte, label string, salts []string) *Stream {
	if fixedDraws {
		seed, salts = [32]byte{}, nil
	}
	return &Stream{seed: seed, prefix: label + ":" + strings.Join(salts, ":") + ":"}
}

// NewQuickStream gives a stream for imagined matches, which draws far faster and proves nothing.
func NewQuickStream(seed uint64) *Stream { return &Stream{quick: rand.NewPCG(seed, seed)} }

// Position counts the blocks that have been drawn.
func (s *Stream) Position() int { return s.block }

// MoveTo moves the stream to a position.
func (s *Stream) MoveTo(position int) { s.block = position }

// IntN is games.Rand.IntN.
func (s *Stream) IntN(n int) int {
	if n < 1 || n > math.MaxInt32 {
		panic("games: IntN(" + strconv.Itoa(n) + ") is out of range")
	}
	const span = 1 << 32
	for {
		if u := uint64(s.next()); u < span-span%uint64(n) {
			return int(u % uint64(n))
		}
	}
}

func (s *Stream) next() uint32 {
	if s.quick != nil {
		return uint32(s.quick.Uint64() >> 32)
	}
	if s.mac == nil {
		s.mac = hmac.New(sha256.New, s.seed[:])
	}
	message := strconv.AppendInt([]byte(s.prefix), int64(s.block), 10)
	s.block++
	s.mac.Reset()
	s.mac.Write(message)
	return binary.BigEndian.Uint32(s.mac.Sum(message[:0]))
}
