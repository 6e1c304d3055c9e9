//! Changes to the catalog. Each waits for the batches that are routing messages, and holds off new ones.

use deadpool_postgres::{Client, Transaction};
use staffel_schema::{border, catalog, queues};
use tokio_postgres::Row;
use tokio_postgres::types::ToSql;
use uuid::Uuid;

use super::pipeline::{columns, parameters};
use crate::catalog::service_is_taken;
use crate::version::{self, domain_is_needed};
use crate::{NewDeployment, Phase, Result, Split, Version};

pub async fn deploy(mut client: Client, deployment: &NewDeployment) -> Result<i32> {
    let transaction = lock(&mut client).await?;
    let number = amend(&transaction, &deployment.name, |versions| {
        version::retire_active(versions, &[]);
        Ok(version::latest_number(&*versions) + 1)
    });
    let number = number.await?;
    let new = Version { bundle: deployment.name.clone(), number, phase: Phase::Active, split: None };
    add(&transaction, deployment, &new).await?;
    commit(transaction).await?;
    Ok(number)
}

pub async fn stage(mut client: Client, deployment: &NewDeployment, new: &Version) -> Result<()> {
    let transaction = lock(&mut client).await?;
    if amend(&transaction, &deployment.name, |versions| version::admit(versions, new)).await? {
        add(&transaction, deployment, new).await?;
    }
    commit(transaction).await
}

pub async fn undeploy(mut client: Client, name: &str) -> Result<Option<i32>> {
    let transaction = lock(&mut client).await?;
    let retired = amend(&transaction, name, |versions| Ok(version::retire_active(versions, &[]))).await?;
    commit(transaction).await?;
    Ok(retired)
}

pub async fn advance(mut client: Client, bundle: &str, key: Uuid, to: Phase) -> Result<()> {
    let transaction = lock(&mut client).await?;
    amend(&transaction, bundle, |versions| version::advance(versions, key, to)).await?;
    commit(transaction).await
}

pub async fn remove_peer(mut client: Client, name: &str) -> Result<bool> {
    let transaction = lock(&mut client).await?;
    if let Some(row) = transaction.query_opt(border::NEEDED_BY, &[&name]).await? {
        return Err(domain_is_needed(name, row.get(0)));
    }
    let removed = transaction.execute(border::REMOVE_PEER, &[&name]).await?;
    commit(transaction).await?;
    Ok(removed > 0)
}

/// From the columns that `catalog/versions.sql` starts with.
pub fn version(row: &Row) -> Version {
    let split = |key| Split { key, origin: row.get(4), others: row.get(5), untold: row.get(6) };
    let phase = Phase::ALL.into_iter().find(|phase| phase.name() == row.get::<_, &str>(2));
    Version {
        bundle: row.get(0),
        number: row.get(1),
        phase: phase.expect("a constraint checks it"),
        split: row.get::<_, Option<Uuid>>(3).map(split),
    }
}

async fn lock(client: &mut Client) -> Result<Transaction<'_>> {
    let transaction = client.transaction().await?;
    transaction.batch_execute(catalog::LOCK).await?;
    Ok(transaction)
}

async fn commit(transaction: Transaction<'_>) -> Result<()> {
    transaction.batch_execute(catalog::NEXT_GENERATION).await?;
    Ok(transaction.commit().await?)
}

/// Writes back what `change` makes of the bundle's versions, oldest first, so that service names are freed in time.
async fn amend<T>(
    transaction: &Transaction<'_>,
    bundle: &str,
    change: impl FnOnce(&mut [Version]) -> Result<T>,
) -> Result<T> {
    let rows = transaction.query(catalog::VERSIONS, &[&bundle]).await?;
    let mut versions: Vec<_> = rows.iter().map(version).collect();
    let outcome = change(&mut versions)?;
    for (row, changed) in rows.iter().zip(versions).filter(|(row, changed)| version(row) != *changed) {
        if changed.phase == Phase::Active {
            require_free(transaction, bundle, &row.get::<_, Vec<String>>("services")).await?;
        }
        let (id, untold) = (row.get::<_, i32>("id"), changed.split.map(|split| split.untold).unwrap_or_default());
        transaction.execute(catalog::SET_STATUS, &[&id, &changed.phase.name(), &untold]).await?;
        if (version(row).phase, changed.phase) == (Phase::Staged, Phase::Active) {
            transaction.execute(queues::ACTIVATE, &[&id, &bundle]).await?;
        }
    }
    Ok(outcome)
}

async fn require_free(transaction: &Transaction<'_>, bundle: &str, services: &[String]) -> Result<()> {
    let holder = transaction.query_opt(catalog::HOLDER, &[&services, &bundle]).await?;
    holder.map_or(Ok(()), |row| Err(service_is_taken(row.get(0), row.get(1))))
}

async fn add(transaction: &Transaction<'_>, deployment: &NewDeployment, new: &Version) -> Result<()> {
    let NewDeployment { name, program, sources, services, processes, shapes, .. } = deployment;
    require_free(transaction, name, services).await?;
    let (program, sources, origin) = (&program[..], &sources[..], new.split.as_ref().and_then(|it| it.origin.as_ref()));
    let (shape_names, definitions): (Vec<_>, Vec<_>) = shapes.iter().map(|(name, json)| (name, json)).unzip();
    let values: super::Parameters = &[
        name,
        &new.number,
        &new.phase.name(),
        &program,
        &sources,
        services,
        &new.key(),
        &origin,
        &new.others(),
        &shape_names,
        &definitions,
    ];
    let added = transaction.query_one(catalog::ADD_DEPLOYMENT, values).await?;
    super::queues::declare(transaction, added.get(0), deployment).await?;
    if new.phase == Phase::Active {
        transaction.execute(queues::ACTIVATE, &[&added.get::<_, i32>(0), name]).await?;
    }
    for (position, process) in (0_i32..).zip(processes) {
        let mut values = parameters![added.get::<_, i32>(0), position, &process.name];
        values.extend(columns!(process.activities, |activity| [&activity.label, &activity.kind, activity.line as i32]));
        values.extend(columns!(process.slots, |slot| [&slot.scope, &slot.variable, &slot.part, &slot.type_name]));
        let values: Vec<_> = values.iter().map(|value| &**value as &(dyn ToSql + Sync)).collect();
        transaction.execute(catalog::ADD_PROCESS, &values).await?;
    }
    Ok(())
}
