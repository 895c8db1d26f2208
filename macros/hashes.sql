{# The ledger's key for a text: half a SHA-256, held in 16 bytes. Stored ledgers depend on it. #}
{% macro content_hash(text) -%}
    left(sha256({{ text }}), 32)::uuid
{%- endmacro %}

{# A number in [0, 1) that depends on the text alone, in every version of DuckDB. #}
{% macro uniform(text) -%}
    ((md5_number_lower({{ text }}) >> 11) / 9007199254740992.0::double)
{%- endmacro %}

{# What must stay together, in the split and in folds. #}
{% macro unit(documents) -%}
    coalesce({{ documents }}.group_id, {{ documents }}.text, {{ documents }}.document_id)
{%- endmacro %}
