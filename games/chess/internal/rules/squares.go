// Package rules holds the laws of chess, and its notations.
package rules

import "math/bits"

// Square is from 0 for a1 and 1 for b1 to 63 for h8.
type Square uint8

// File is from 0 for the a-file.
func (s Square) File() int { return int(s % 8) }

// Rank is from 0 for White's first.
func (s Square) Rank() int { return int(s / 8) }

// For gives the square as that side sees the board, with its own first rank as rank 0.
func (s Square) For(side Side) Square { return s ^ Square(side)*56 }

// Set is the set of only this square.
func (s Square) Set() Squares { return 1 << (s % 64) }

func (s Square) String() string { return string([]byte{'a' + byte(s%8), '1' + byte(s/8)}) }

// Squares is a set, with one bit for each square.
type Squares uint64

// Sets that the rules and a player speak of.
const (
	Everywhere  Squares = 1<<64 - 1
	FileA       Squares = 0x0101010101010101
	firstRank   Squares = 0xff
	backRanks           = firstRank | firstRank<<56
	darkSquares Squares = 0xaa55aa55aa55aa55
)

// Has reports whether the square is in the set.
func (set Squares) Has(s Square) bool { return set&s.Set() != 0 }

// Count is the size of the set.
func (set Squares) Count() int { return bits.OnesCount64(uint64(set)) }

// First is the lowest square of a set that is not empty.
func (set Squares) First() Square { return Square(bits.TrailingZeros64(uint64(set))) }

func (set Squares) last() Square { return Square(63 - bits.LeadingZeros64(uint64(set))) }

// All yields each square, the lowest first.
func (set Squares) All(yield func(Square) bool) {
	for set != 0 && yield(set.First()) {
		set &= set - 1
	}
}
