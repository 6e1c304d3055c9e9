//! Changes to the catalog. Each waits for the batches that are routing messages, and holds off new ones.

use deadpool_postgres::Client;
use staffel_schema::catalog;
use tokio_postgres::types::ToSql;

use super::pipeline::{columns, parameters};
use crate::catalog::service_is_taken;
use crate::{NewDeployment, Result};

pub async fn deploy(mut client: Client, deployment: &NewDeployment) -> Result<i32> {
    let NewDeployment { name, program, sources, services, processes } = deployment;
    let transaction = client.transaction().await?;
    transaction.batch_execute(catalog::LOCK).await?;
    if let Some(row) = transaction.query_opt(catalog::HOLDER, &[services, name]).await? {
        return Err(service_is_taken(row.get(0), row.get(1)));
    }
    transaction.query(catalog::RETIRE, &[name]).await?;
    let added = transaction.query_one(catalog::ADD_DEPLOYMENT, &[name, &&program[..], &&sources[..], services]).await?;
    for (position, process) in (0_i32..).zip(processes) {
        let mut values = parameters![added.get::<_, i32>(0), position, &process.name];
        values.extend(columns!(process.activities, |activity| [&activity.label, &activity.kind, activity.line as i32]));
        values.extend(columns!(process.slots, |slot| [&slot.scope, &slot.variable, &slot.part]));
        let values: Vec<_> = values.iter().map(|value| &**value as &(dyn ToSql + Sync)).collect();
        transaction.execute(catalog::ADD_PROCESS, &values).await?;
    }
    transaction.commit().await?;
    Ok(added.get(1))
}

pub async fn undeploy(mut client: Client, name: &str) -> Result<Option<i32>> {
    let transaction = client.transaction().await?;
    transaction.batch_execute(catalog::LOCK).await?;
    let retired = transaction.query_opt(catalog::RETIRE, &[&name]).await?;
    transaction.commit().await?;
    Ok(retired.map(|row| row.get(0)))
}
