{{ verbatim("screen.js") }}
