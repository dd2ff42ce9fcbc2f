package testbed

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

// StartNginx runs the two files of deploy for nginx in front of two nodes, with TLS, and under
// prefix, which is empty or a path such as /games.
func StartNginx(t testing.TB, prefix string, first, second *Node) Site {
	t.Helper()
	return startNginx(t, prefix, first, second, "")
}

// StartImpatientNginx cuts a connection that has been idle for cutsAfter, where nginx's own default is a minute.
func StartImpatientNginx(t testing.TB, node *Node, cutsAfter time.Duration) Site {
	t.Helper()
	return startNginx(t, "", node, node, fmt.Sprintf("proxy_read_timeout %dms;", cutsAfter.Milliseconds()))
}

func startNginx(t testing.TB, prefix string, first, second *Node, settings string) Site {
	t.Helper()
	addr, cert, dir := FreeAddr(t), newCertificate(t), t.TempDir()
	server := adapt(t, Path("deploy/nginx.conf"), map[string]string{
		"parlor1:8080":             first.Addr,
		"parlor2:8080":             second.Addr,
		"listen 443":               "listen " + addr,
		"/etc/ssl/parlor/cert.pem": cert.file,
		"/etc/ssl/parlor/key.pem":  cert.keyFile,
		"~^(/.*) $1":               "~^" + prefix + "(/.*) $1",
		"location / {":             "location " + prefix + "/ {",
	})
	const scratch = "client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;"
	conf := WriteTemp(t, "nginx.conf", []byte(adapt(t, Path("deploy/nginx-main.conf"), map[string]string{
		"user www-data;":                             "daemon off; master_process off;",
		"/run/nginx.pid":                             "nginx.pid",
		"/var/log/nginx/error.log":                   "stderr",
		"/var/log/nginx/access.log":                  "off",
		"include /etc/nginx/modules-enabled/*.conf;": "",
		"include /etc/nginx/mime.types;":             scratch,
		"include /etc/nginx/conf.d/*.conf;":          settings + server,
		"include /etc/nginx/sites-enabled/*;":        "",
	})))
	return awaitProxy(Start(t, "nginx", "-p", dir, "-c", conf), addr+prefix, cert)
}

// StartCaddy is StartNginx for deploy/Caddyfile.
func StartCaddy(t testing.TB, prefix string, first, second *Node) Site {
	t.Helper()
	addr, cert, dir := FreeAddr(t), newCertificate(t), t.TempDir()
	site := adapt(t, Path("deploy/Caddyfile"), map[string]string{
		"{$SITE} {": fmt.Sprintf("{$SITE} {\nbind 127.0.0.1\ntls %s %s", cert.file, cert.keyFile),
	})
	// HTTP/3 would need the UDP port that FreeAddr holds.
	const global = "{\nadmin off\nauto_https off\nservers {\nprotocols h1 h2\n}\n}\n"
	caddy := Start(t,
		"SITE=https://"+addr, "NODES="+first.Addr+" "+second.Addr, "PREFIX="+prefix,
		"XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir,
		"caddy", "run", "--config", WriteTemp(t, "Caddyfile", []byte(global+site)))
	return awaitProxy(caddy, addr+prefix, cert)
}

// adapt gives the text of a file with changes made, each of which must apply.
func adapt(t testing.TB, name string, changes map[string]string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	Must(t, err)
	text := string(content)
	for from, to := range changes {
		if !strings.Contains(text, from) {
			t.Fatalf("%s no longer contains %q", name, from)
		}
		text = strings.ReplaceAll(text, from, to)
	}
	return text
}

func awaitProxy(proxy *Process, base string, cert certificate) Site {
	proxy.t.Helper()
	site := Site{URL: "https://" + base, TLS: cert.trust}
	proxy.awaitUp(func() bool { return site.Status("/readyz") == http.StatusOK })
	return site
}
