"""TLS that always verifies: by the system's authorities, the operator's own, or a fingerprint."""

from pathlib import Path
from typing import Any

from cryptography import x509
from OpenSSL import SSL, crypto
from service_identity import VerificationError
from twisted.internet import ssl
from twisted.internet.error import CertificateError
from twisted.internet.interfaces import IOpenSSLClientConnectionCreator
from twisted.protocols.tls import TLSMemoryBIOProtocol
from zope.interface import implementer

from quizlog_config.settings import NetworkConfig, Server


class TlsError(Exception):
    """A certificate file or the host name cannot be used."""

    def __init__(self, key: tuple[str, ...], problem: str) -> None:
        super().__init__(problem)
        self.key = key


def connection_creator(network: NetworkConfig) -> Any:
    server = network.server
    own = _own_certificate(server)
    if server.fingerprint:
        return _Pinned(server.host, own)
    try:
        return ssl.optionsForClientTLS(server.host, _authorities(server), own)
    except UnicodeError as error:
        raise TlsError(("host",), f"not a valid host name or address: {error}") from None


def fingerprint_mismatch(server: Server, certificate: crypto.X509) -> str | None:
    """Why a server's certificate is not the pinned one. Ask before sending anything."""
    if not server.fingerprint:
        return None
    seen = certificate.digest("sha256").decode().replace(":", "").lower()
    if seen == server.fingerprint.replace(":", "").lower():
        return None
    return f"the server's certificate has the fingerprint {seen}, not the pinned one"


def explain(error: BaseException | None) -> str | None:
    """Why a handshake failed, if the server's certificate is the cause."""
    if isinstance(error, VerificationError):
        return "TLS: the server's certificate is for another host name"
    if "certificate verify failed" in str(error):
        return "TLS: the server's certificate is not trusted; see ca_file and fingerprint"
    return None


@implementer(IOpenSSLClientConnectionCreator)
class _Pinned:
    """Takes any certificate through the handshake, for `fingerprint_mismatch` to judge."""

    def __init__(self, host: str, own: ssl.PrivateCertificate | None) -> None:
        self._host = host
        self._options = own.options() if own else ssl.CertificateOptions()

    def clientConnectionForTLS(self, protocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        connection = SSL.Connection(self._options.getContext(), None)
        connection.set_app_data(protocol)
        if ":" not in self._host and not self._host.replace(".", "").isdigit():
            connection.set_tlsext_host_name(self._host.encode("idna"))
        return connection


def _authorities(server: Server) -> Any:
    if not server.ca_file:
        return None
    try:
        found = x509.load_pem_x509_certificates(Path(server.ca_file).read_bytes())
    except (OSError, ValueError):
        problem = f"{server.ca_file} must be readable, and hold certificates in PEM form"
        raise TlsError(("ca_file",), problem) from None
    return ssl.trustRootFromCertificates(
        [ssl.Certificate(crypto.X509.from_cryptography(each)) for each in found]
    )


def _own_certificate(server: Server) -> Any:
    if not (server.sasl and server.sasl.certificate):
        return None
    try:
        return ssl.PrivateCertificate.loadPEM(Path(server.sasl.certificate).read_bytes())
    except (OSError, ValueError, crypto.Error, CertificateError):
        raise TlsError(
            ("sasl", "certificate"),
            f"{server.sasl.certificate} must be readable,"
            " and hold a certificate and its unencrypted key in PEM form",
        ) from None
