<?xml version="1.0" encoding="UTF-8"?>
{% set failures = findings|selectattr("fails")|list|length -%}
{% set errors = summary.untested|length + (0 if summary.complete else 1) -%}
<testsuites name="astgen" time="{{ summary.seconds|round(3) }}">
  <testsuite name="run" tests="{{ summary.refactorings|length + errors }}" failures="0" errors="{{ errors }}">
{%- for message in summary.untested %}
    <testcase classname="astgen" name="untested {{ loop.index }}"><error message="{{ message }}"/></testcase>
{%- endfor %}
{%- if not summary.complete %}
    <testcase classname="astgen" name="complete"><error message="the run was stopped"/></testcase>
{%- endif %}
{%- for row in summary.refactorings %}
    <testcase classname="{{ row.engine }}" name="{{ row.refactoring }}">
      {%- if row.counts.applied == 0 %}<skipped message="it was never applied"/>{% endif -%}
      <system-out>applied in {{ row.counts.applied }} of {{ row.counts.generated }} cases</system-out></testcase>
{%- endfor %}
  </testsuite>
  <testsuite name="findings" tests="{{ findings|length }}" failures="{{ failures }}" errors="0" skipped="{{ findings|length - failures }}">
{%- for it in findings %}{% set f = it.finding %}
    <testcase classname="{{ f.engine }}.{{ f.refactoring }}" name="{{ f.id }}">
{%- if it.fails %}
      <failure type="{{ f.verdict }}" message="{{ f.detail }}">{{ it.fixture }}
{{ f.diff }}
{{ it.evidence }}
{{ f.replay }}</failure>
{%- else %}
      <skipped message="{{ f.change or (f.standing if f.class == "defect" else f.class) }}: {{ f.reason or f.detail }}"/>
{%- endif %}
    </testcase>
{%- endfor %}
  </testsuite>
</testsuites>
