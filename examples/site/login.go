package main

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// One JWT is both the club's cookie and what Parlor's page says hello with.

var (
	validName  = regexp.MustCompile(`^\pL[\pL\pM\pN '-]{0,23}$`)
	parlorPage = regexp.MustCompile(`^/play/[\w/:-]*$`)
)

// logIn also signs up anyone whose name is new. A site on the open web would limit the attempts.
func (c *club) logIn(w http.ResponseWriter, r *http.Request) {
	name, password := strings.Join(strings.Fields(r.FormValue("name")), " "), r.FormValue("password")
	if !validName.MatchString(name) || len(password) < 8 {
		show(w, http.StatusBadRequest, "login", "Give a name of up to 24 letters, and a password of 8 characters or more.")
		return
	}
	key := strings.ToLower(name)
	var me member
	err := c.file.update(func(b *book) {
		if _, known := b.Members[key]; !known {
			id := rand.Text()
			b.Members[key] = member{ID: id, Name: name, Password: hash(password, id)}
		}
		me = b.Members[key]
	})
	switch {
	case err != nil:
		fail(w, err)
	case subtle.ConstantTimeCompare(hash(password, me.ID), me.Password) != 1:
		show(w, http.StatusUnauthorized, "login", "A member has that name, and another password.")
	default:
		http.SetCookie(w, &http.Cookie{Name: "club", Value: c.token(me), HttpOnly: true, SameSite: http.SameSiteLaxMode})
		c.sendOn(w, r, me, book{})
	}
}

func hash(password, salt string) []byte {
	sum, _ := pbkdf2.Key(sha256.New, password, []byte(salt), 600_000, sha256.Size) // only bad sizes fail
	return sum
}

// logOut has Parlor's page forget its token too.
func logOut(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{Name: "club", MaxAge: -1})
	http.Redirect(w, r, "/play/#auth=", http.StatusSeeOther)
}

func (c *club) token(m member) string {
	claims := jwt.MapClaims{"sub": m.ID, "name": m.Name, "exp": time.Now().Add(12 * time.Hour).Unix()}
	token, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(c.secret) // only a key of another type fails
	return token
}

// forMembers shows anyone else the form for logging in.
func (c *club) forMembers(serve func(http.ResponseWriter, *http.Request, member, book)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		b, err := c.file.read()
		if err != nil {
			fail(w, err)
			return
		}
		id := c.subject(r)
		for _, m := range b.Members {
			if m.ID == id {
				serve(w, r, m, b)
				return
			}
		}
		if r.Pattern == "GET /login" {
			show(w, http.StatusOK, "login", "")
		} else {
			http.Redirect(w, r, "/login", http.StatusSeeOther)
		}
	}
}

// subject is empty unless the request has a good cookie.
func (c *club) subject(r *http.Request) string {
	cookie, err := r.Cookie("club")
	if err != nil {
		return ""
	}
	var claims jwt.RegisteredClaims
	secret := func(*jwt.Token) (any, error) { return c.secret, nil }
	if _, err := jwt.ParseWithClaims(cookie.Value, &claims, secret, jwt.WithValidMethods([]string{"HS256"})); err != nil {
		return ""
	}
	return claims.Subject
}

// sendOn uses only the path of return_to, so that nobody can have a member's token sent to another site.
func (c *club) sendOn(w http.ResponseWriter, r *http.Request, me member, _ book) {
	if to, err := url.Parse(r.FormValue("return_to")); err == nil && parlorPage.MatchString(to.Path) {
		c.sendToParlor(w, r, me, to.EscapedPath())
	} else {
		http.Redirect(w, r, "/", http.StatusSeeOther)
	}
}

func (c *club) sendToParlor(w http.ResponseWriter, r *http.Request, me member, page string) {
	http.Redirect(w, r, page+"#auth="+c.token(me), http.StatusSeeOther)
}
