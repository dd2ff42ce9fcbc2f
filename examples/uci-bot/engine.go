package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// startWithin is how long a program has to show that it speaks UCI.
const startWithin = 30 * time.Second

// engine is a running program that speaks UCI.
type engine struct {
	name    string
	options map[string]bool // in lower case
	program *exec.Cmd
	kill    context.CancelFunc
	in      io.Writer
	out     *bufio.Scanner
}

func startEngine(ctx context.Context, command []string, options map[string]string) (*engine, error) {
	ctx, kill := context.WithCancel(ctx)
	e := &engine{name: "Engine", options: map[string]bool{}, program: exec.CommandContext(ctx, command[0], command[1:]...), kill: kill}
	e.program.Stderr = os.Stderr
	e.in, _ = e.program.StdinPipe() // These fail only if Start does.
	out, _ := e.program.StdoutPipe()
	e.out = bufio.NewScanner(out)
	if err := e.program.Start(); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { out.Close() }) // An engine that a script started outlives the script.
	defer time.AfterFunc(startWithin, kill).Stop()
	if err := e.setUp(options); err != nil {
		e.stop()
		return nil, err
	}
	return e, nil
}

func (e *engine) setUp(options map[string]string) error {
	if _, err := e.ask("uci", "uciok"); err != nil {
		return err
	}
	for name, value := range options {
		if !e.options[strings.ToLower(name)] {
			return fmt.Errorf("%s has no option %q", e.name, name)
		}
		fmt.Fprintln(e.in, "setoption name", name, "value", value)
	}
	return nil
}

func (e *engine) newGame() error {
	_, err := e.ask("ucinewgame\nisready", "readyok")
	return err
}

// bestMove gives the engine all the moves so far, since a position alone does not tell which have come before.
func (e *engine) bestMove(moves []string, limits string) (string, error) {
	position := "position startpos"
	if len(moves) > 0 {
		position += " moves " + strings.Join(moves, " ")
	}
	answer, err := e.ask(position+"\ngo "+limits, "bestmove")
	move, _, _ := strings.Cut(answer, " ")
	return move, err
}

// ask sends commands, and gives the rest of the line that starts with a word. It notes what the engine says of itself.
func (e *engine) ask(commands, word string) (string, error) {
	fmt.Fprintln(e.in, commands)
	for e.out.Scan() {
		line := strings.Join(strings.Fields(e.out.Text()), " ")
		if first, rest, _ := strings.Cut(line, " "); first == word {
			return rest, nil
		} else if name, is := strings.CutPrefix(line, "id name "); is {
			e.name = name
		} else if option, is := strings.CutPrefix(line, "option name "); is {
			name, _, _ := strings.Cut(option, " type ")
			e.options[strings.ToLower(name)] = true
		}
	}
	return "", fmt.Errorf("%s stopped without saying %s, as a UCI engine must", e.program.Path, word)
}

func (e *engine) stop() {
	e.kill()
	_ = e.program.Wait() // It has been killed.
}
