<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
<title>{{ site_title }}</title>
<link>{{ root }}index.html</link>
<description>{{ site_title }}: ratings, forecasts and referees, every week.</description>
{% for item in items %}
<item>
<title>{{ words.correction ~ ": " if item.correction }}{{ "Simulated: " if item.edition.simulated }}{{ item.edition.headline }}</title>
<link>{{ root }}{{ item.edition.name }}/index.html</link>
<guid isPermaLink="false">pressrow-{{ item.edition.name }}{{ "-correction-" ~ item.number if item.correction }}</guid>
{% if item.edition.feature %}<category>Feature</category>{% endif %}
<pubDate>{{ item.date }}</pubDate>
{# Readers take a description as HTML, so its text is escaped twice. #}
<description>{{ (item.correction.text if item.correction else item.edition.summary) | line | forceescape }}</description>
</item>
{% endfor %}
</channel>
</rss>
