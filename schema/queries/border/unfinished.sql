WITH processes AS (SELECT p.id FROM process p JOIN deployment d ON d.id = p.deployment_id WHERE d.key = $1)
SELECT (SELECT count(*) FROM instance WHERE process_id = ANY (ARRAY(TABLE processes)) AND ended_at IS NULL),
       (SELECT count(*) FROM outbox WHERE process_id = ANY (ARRAY(TABLE processes)) AND kind = 'parcel')
