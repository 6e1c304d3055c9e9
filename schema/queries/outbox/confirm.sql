-- A domain can confirm only the parcels that are meant for it.
DELETE FROM outbox WHERE id = ANY ($1) AND kind = 'parcel' AND domain = $2
