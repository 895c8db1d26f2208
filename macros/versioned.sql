{# See versions.sql. Each step is a transaction, so a build may stop anywhere. #}
{% materialization versioned, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set target = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set kept = crossexam.kept_versions(this) %}
    {% set key = model.config.meta.get('per', 'task, document_id') %}
    {% set versions = ref('crossexam', model.config.meta.versions) %}
    {% set is_python = model.language == 'python' %}

    {% set held, lasting, wanted = run_query(
        "create table if not exists " ~ kept ~ " as select " ~ key ~ ", version, 'stale' as state "
        ~ "from " ~ versions ~ " limit 0; "
        ~ "select (select count(*) from " ~ kept ~ "), count(kept.version), count(*) "
        ~ "from " ~ versions ~ " "
        ~ "left join (from " ~ kept ~ " where state != 'stale') as kept using (version)"
    ).rows[0] | map('int') %}
    {# An input that this command leaves out may be older than the versions say. #}
    {% set is_reusable = crossexam.has_all_inputs_selected(model.depends_on.nodes) %}
    {% set is_whole = not (existing and lasting and is_reusable) or should_full_refresh() %}

    {% if is_whole or lasting < held %}
        {% call statement('forget', auto_begin=true) %}
            {% if is_whole %}
                drop {{ existing.type if existing else 'table' }} if exists {{ target }};
                truncate {{ kept }};
            {% else %}
                delete from {{ kept }}
                where state = 'stale' or version not in (select version from {{ versions }});
                delete from {{ target }}
                where rowid in (select rowid from {{ target }} anti join {{ kept }} using ({{ key }}));
                update {{ kept }} set state = 'built';
            {% endif %}
        {% endcall %}
        {% do adapter.commit() %}
    {% endif %}

    {# SQL takes so many documents at a time, which bounds its memory. #}
    {% set lacking = wanted if is_whole else wanted - lasting %}
    {% set size = [lacking, 1] | max if is_python else var('documents_at_once', 250000) %}
    {% for start in range(0, [lacking, 1 if is_whole or is_python else 0] | max, size) %}
        {% set is_first = is_whole and loop.first %}
        {% if lacking %}
            {% do run_query(
                "insert into " ~ kept ~ " select " ~ key ~ ", version, 'stale' from " ~ versions
                ~ " anti join " ~ kept ~ " using (" ~ key ~ ") limit " ~ size
            ) %}
        {% endif %}
        {# A Python model writes through a connection of its own, outside any transaction of ours. #}
        {% set made = make_intermediate_relation(target) if is_python else target %}
        {% if is_python %}{% do run_query('drop table if exists ' ~ made) %}{% endif %}
        {% call statement('main', language=model.language, auto_begin=not is_python) -%}
            {%- if is_first or is_python -%}
                {{ create_table_as(false, made, compiled_code, model.language) }}
            {%- else -%}
                insert into {{ target }} by name ({{ compiled_code }}
                )
            {%- endif -%}
        {%- endcall %}
        {% call statement('keep', auto_begin=true) %}
            {% if is_python and is_first %}
                alter table {{ made }} rename to {{ target.identifier }};
            {% elif is_python %}
                insert into {{ target }} by name from {{ made }};
                drop table {{ made }};
            {% endif %}
            update {{ kept }} set state = 'built' {{ '' if is_reusable else ', version = null' }}
            where state = 'stale';
        {% endcall %}
        {% do adapter.commit() %}
    {% else %}
        {% do store_raw_result('main', message='UNCHANGED', code='OK', rows_affected=0) %}
    {% endfor %}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}

{% macro has_all_inputs_selected(inputs) %}
    {% set found = inputs | list %}
    {# The loop also meets the nodes that it adds. #}
    {% for id in found %}
        {% if id in graph.nodes and graph.nodes[id].package_name == 'crossexam' %}
            {% if id not in selected_resources %}{{ return(false) }}{% endif %}
            {% do found.extend(graph.nodes[id].depends_on.get('nodes', []) | reject('in', found) | list) %}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}
