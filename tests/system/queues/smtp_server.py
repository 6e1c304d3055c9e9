"""An SMTP server for the tests. It prints each mail as a line of JSON. Arguments: PORT [FOLDER_WITH_CERTIFICATE]."""

import email
import email.policy
import json
import ssl
import sys
import threading

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


class Printer:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 no such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        parts = [part.get_content().replace("\r\n", "\n").strip() for part in mail.walk() if not part.is_multipart()]
        print(json.dumps({"recipients": envelope.rcpt_tos, "headers": dict(mail), "parts": parts}), flush=True)
        return "250 OK"


def check(server, session, envelope, mechanism, login):
    return AuthResult(success=tuple(login) == (b"ada", b"secret"), handled=False)


options = {}
if len(sys.argv) > 2:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(f"{sys.argv[2]}/server.pem", f"{sys.argv[2]}/server.key")
    options = {"tls_context": context, "require_starttls": True, "authenticator": check, "auth_required": True}
Controller(Printer(), hostname="127.0.0.1", port=int(sys.argv[1]), ready_timeout=60, **options).start()
threading.Event().wait()
