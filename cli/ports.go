package cli

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/hub"
)

// ports has the servers of one node. All but public may be nil.
type ports struct {
	public *server
	// plain redirects to public, when that serves HTTPS.
	plain *server
	// private serves metrics.
	private *server
}

// takePorts gives the ports that it has taken even with an error, for closing.
func (c *serveCommand) takePorts(log zerolog.Logger) (p ports, err error) {
	p.public, err = listen(c.Network.Addr, log)
	if err != nil {
		return p, blame(err, "--addr")
	}
	if c.HTTPS.HTTPAddr != "" {
		p.plain, err = listen(c.HTTPS.HTTPAddr, log)
		if err != nil {
			return p, blame(err, "--http-addr, or give --addr 443 alone to do without plain HTTP")
		}
	}
	if c.Network.MetricsAddr != "" {
		p.private, err = listen(c.Network.MetricsAddr, log)
	}
	return p, blame(err, "--metrics-addr")
}

func (p ports) serve(h *hub.Hub, https httpsFlags, registry *prometheus.Registry, fail func(error)) error {
	p.public.listener = h.Guard(p.public.listener)
	if https.Domain != "" {
		redirect, err := https.secure(p.public, h)
		if err != nil {
			return err
		}
		if p.plain != nil {
			p.plain.listener = h.Guard(p.plain.listener)
			p.plain.serve(redirect, fail)
		}
	}
	p.public.serve(h, fail)
	if p.private != nil {
		p.private.http.WriteTimeout = 0 // a profile takes as long as it is asked to
		p.private.serve(privateRoutes(h, registry), fail)
	}
	return nil
}

func (p ports) close() {
	for _, s := range []*server{p.private, p.plain, p.public} {
		if s != nil {
			s.close()
		}
	}
}
