package quiz

import "github.com/parlor/parlor/games"

// examples show a host what to paste. Every player can read them, so they share no question with the built-in sets.
var examples = []games.Example{
	{Label: "Three questions in English", Language: "en", Text: `Question; Right answer; Wrong answer; Wrong answer; Wrong answer
What is the capital of Canada?; Ottawa; Toronto; Vancouver; Montreal
What is 12 × 12?; 144; 124; 132
The Sun is a star.; True; False
`},
	{Label: "Three questions in German", Language: "de", Text: `Frage; Richtige Antwort; Falsche Antwort; Falsche Antwort; Falsche Antwort
Wie heißt die Hauptstadt von Kanada?; Ottawa; Toronto; Vancouver; Montreal
Wie viel ist 12 · 12?; 144; 124; 132
Die Sonne ist ein Stern.; Stimmt; Stimmt nicht
`},
	{Label: "Three questions in Spanish", Language: "es", Text: `Pregunta; Respuesta correcta; Respuesta incorrecta; Respuesta incorrecta; Respuesta incorrecta
¿Cuál es la capital de Canadá?; Ottawa; Toronto; Vancouver; Montreal
¿Cuál es el resultado de 12 × 12?; 144; 124; 132
El Sol es una estrella.; Verdadero; Falso
`},
}
