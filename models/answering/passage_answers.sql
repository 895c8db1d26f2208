-- One row per task, answerer, document, question and passage that was read.
-- depends_on: {{ ref('asking') }}
{{ crossexam.versioned_by('answer_versions') }}

with wanted as (select * from {{ crossexam.stale_rows(ref('wanted_answers')) }}),

stored as (
    select * from {{ ref('stored_answers') }}
    where text_hash in (select w.passage_hash from wanted as w)
),

verbalized as (select * from {{ ref('verbalized_replies') }}),

documents as (select * from {{ crossexam.stale_rows(ref('documents')) }}),

recorders as (select * from {{ ref('task_answerers') }} where fingerprint is null),

recordings as (
    select
        * replace (
            case
                when trim(reply) != '' or p_yes is null then coalesce(reply, '')
                when p_yes > 0.5 then 'yes'
                else 'no'
            end as reply
        )
    from {{ crossexam.stale_rows(ref('loaded_recordings')) }}
),

readings as (
    select *, text_hash as passage_hash, 1 as passage_count from {{ ref('student_readings') }}
),

replies as (
    select
        wanted.task,
        wanted.answerer,
        wanted.document_id,
        wanted.question_id,
        wanted.start_offset,
        wanted.end_offset,
        wanted.passage_count,
        readings.log_odds is not null and stored.status is distinct from 'ok' as by_student,
        if(by_student, if(readings.log_odds[wanted.position] >= 0, 'yes', 'no'), stored.reply)
            as reply,
        case
            when not by_student then stored.p_yes
            when readings.has_probability[wanted.position]
                then 1 / (1 + exp(-readings.log_odds[wanted.position]::double))
        end as p_yes,
        if(by_student, 'ok', coalesce(stored.status, 'pending')) as status,
        if(by_student, null, stored.reason) as reason
    from wanted
    left join readings using (task, answerer, passage_hash, passage_count)
    left join stored
        on
            wanted.passage_hash = stored.text_hash
            and wanted.question_hash = stored.question_hash
            and wanted.answerer_hash = stored.answerer_hash

    union all by name

    select
        task,
        answerer,
        document_id,
        question_id,
        0 as start_offset,
        coalesce(length(documents.text), 0) as end_offset,
        1 as passage_count,
        false as by_student,
        recordings.reply,
        recordings.p_yes,
        if(recordings.reply is null, 'missing', 'ok') as status,
        if(recordings.reply is null, 'The recording has no such answer.', null) as reason
    from documents
    inner join recorders using (task)
    inner join {{ ref('questions') }} using (task)
    left join recordings using (task, answerer, document_id, question_id)
),

read as (
    select
        replies.*,
        verbalized.answer,
        verbalized.value,
        replies.status = 'ok' and verbalized.answer is null as is_unreadable
    from replies
    left join verbalized on replies.reply = verbalized.reply
)

select
    task,
    answerer,
    document_id,
    question_id,
    start_offset::bigint as start_offset,
    end_offset::bigint as end_offset,
    answer,
    if(answer is null, null, p_yes) as p_yes,
    if(is_unreadable, 'unreadable', status) as status,
    if(is_unreadable, 'The reply has no word of the verbalizer: ' || reply[:80], reason) as reason,
    value,
    passage_count::bigint as passage_count,
    by_student
from read
