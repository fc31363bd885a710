{% macro now() -%}
  select current_date
{%- endmacro %}

{% macro legacy_now(zone) -%}
  select date(zone)
{%- endmacro %}
