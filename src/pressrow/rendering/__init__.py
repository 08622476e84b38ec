"""From saved facts and prose to HTML, PDF, Markdown and email."""
