package cli

import (
	"context"
	"errors"
	"io"
)

func runAdmin(context.Context, []string, io.Writer) error {
	return errors.New("this build has no admin commands")
}
