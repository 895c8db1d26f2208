{# A table that is dropped and made in one transaction. dbt's own `table` takes twice as long. #}
{% materialization replaced, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set target = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set drop = 'drop ' ~ (existing.type if existing else 'table') ~ ' if exists ' ~ target %}
    {% if model.language == 'python' %}
        {# It may read its old rows, and writes through a connection of its own. #}
        {% set made = make_intermediate_relation(target) %}
        {% do run_query('drop table if exists ' ~ made) %}
        {% call statement('main', language='python', auto_begin=false) -%}
            {{ create_table_as(false, made, compiled_code, 'python') }}
        {%- endcall %}
        {% call statement('rename') %}
            {{ drop }}; alter table {{ made }} rename to {{ target.identifier }}
        {% endcall %}
    {% else %}
        {% call statement('main') %}
            {{ drop }}; {{ create_table_as(false, target, compiled_code) }}
        {% endcall %}
    {% endif %}
    {% do adapter.commit() %}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}
