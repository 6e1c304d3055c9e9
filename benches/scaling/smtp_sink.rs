//! A mail server that only counts, so that the cores are left to what is measured.

use std::net::Ipv4Addr;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

pub struct SmtpSink {
    pub url: String,
    pub mails: watch::Sender<usize>,
}

impl SmtpSink {
    pub async fn start() -> SmtpSink {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let sink = SmtpSink { url: format!("smtp://{}", listener.local_addr().unwrap()), mails: watch::Sender::new(0) };
        let mails = sink.mails.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(converse(stream, mails.clone()));
            }
        });
        sink
    }
}

async fn converse(stream: TcpStream, mails: watch::Sender<usize>) -> std::io::Result<()> {
    stream.set_nodelay(true)?;
    let (reader, mut writer) = stream.into_split();
    let (mut lines, mut is_in_mail) = (BufReader::new(reader).lines(), false);
    writer.write_all(b"220 sink\r\n").await?;
    while let Some(line) = lines.next_line().await? {
        let answer = match (is_in_mail, line.as_str()) {
            (true, ".") => {
                mails.send_modify(|count| *count += 1);
                "250 taken\r\n"
            }
            (true, _) => continue,
            (false, "DATA") => "354 go on\r\n",
            (false, "QUIT") => "221 bye\r\n",
            (false, _) => "250 fine\r\n",
        };
        is_in_mail = answer.starts_with("354");
        writer.write_all(answer.as_bytes()).await?;
    }
    Ok(())
}
