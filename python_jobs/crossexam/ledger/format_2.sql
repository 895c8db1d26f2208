-- `weights` is a safetensors file.
create table ledger.students (student_id varchar not null, weights blob not null);

-- A student's log odds of Yes, in the order of its questions. Empty for a text that it was taught.
create table ledger.readings (
    student_id varchar not null,
    text_hash uuid not null,
    log_odds float[] not null
);

alter table ledger.reasons add column by_student boolean default false;

insert into ledger.format values (2);
