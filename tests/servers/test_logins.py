"""TLS, SASL and passwords against real servers."""

PASSWORD = "correct-horse-7"
SASL = {"account": "quizacct", "password_env": "QUIZ_PASSWORD"}


def test_sasl_plain_and_external_log_in_and_a_wrong_password_stays_out(inspircd, bot):
    server = inspircd(services=True)
    certificate = server.make_account("quizacct", PASSWORD)
    (ann,) = server.players("ann")
    running = bot(
        {
            "plain": server.tls_network(nick="plain", sasl=SASL),
            "external": server.tls_network(nick="external", sasl={"certificate": str(certificate)}),
            "wrong": server.tls_network(nick="wrong", sasl=SASL | {"password_env": "WRONG"}),
        },
        env={"QUIZ_PASSWORD": PASSWORD, "WRONG": "wrong-horse-8"},
    )
    for nick in ("plain", "external"):
        running.wait_for(f"{nick}: joined #games")
        ann.send(f"WHOIS {nick}")
        assert ann.expect("330").params[1:3] == [nick, "quizacct"]
    running.wait_for("ERROR wrong: SASL PLAIN login failed.*next try")
    assert running.stop() == 0
    assert "wrong: connected" not in running.output
    ann.send("WHOWAS wrong")
    assert ann.expect("314|406").command == "406"
    for path in running.folder.iterdir():
        assert b"-horse-" not in path.read_bytes(), path


def test_plain_is_used_where_scram_is_not_offered_unless_scram_is_demanded(inspircd, bot):
    # Atheme 7.2 has no SCRAM.
    server = inspircd(services=True)
    server.make_account("quizacct", PASSWORD)
    demanding = SASL | {"mechanism": "scram-sha-256"}
    running = bot(
        {
            "either": server.tls_network(sasl=SASL),
            "scram": server.tls_network(nick="scram", sasl=demanding),
        },
        env={"QUIZ_PASSWORD": PASSWORD},
    )
    running.wait_for("either: logged in by SASL PLAIN")
    running.wait_for("ERROR scram: .*SCRAM-SHA-256.*next try")
    assert "scram: connected" not in running.output
    assert "scram: logged in" not in running.output


def test_one_networks_trouble_does_not_touch_another(ngircd, inspircd, bot):
    locked, secure = ngircd(password=PASSWORD), inspircd()
    (ann,) = locked.players("ann")
    running = bot(
        {
            "good": locked.network(password_env="RIGHT"),
            "wrong": locked.network(nick="wrong", password_env="WRONG"),
            "nosasl": locked.network(nick="nosasl", password_env="RIGHT", sasl=SASL),
            "untrusted": secure.network(port=secure.tls_port, tls=True),
        },
        env={"RIGHT": PASSWORD, "WRONG": "wrong-horse-8", "QUIZ_PASSWORD": PASSWORD},
    )
    running.wait_for("wrong: .*password")
    running.wait_for("nosasl: SASL login failed: the server does not offer SASL")
    running.wait_for("untrusted: .*certificate is not trusted")
    running.wait_for("good: joined #games")
    ann.say("#games", "!about")
    ann.hear("Quizlog")
    assert running.output.count("connected as") == 1
    assert "-horse-" not in running.output


def test_urls_need_no_file_and_a_taken_nick_is_regained(ngircd, inspircd, bot):
    old, new = ngircd(), inspircd()
    ann, squatter = old.players("ann", "quiz", channels=["#Übung"])
    running = bot(
        arguments=[f"irc://127.0.0.1:{old.port}/#Übung", f"ircs://127.0.0.1:{new.tls_port}/games"],
        # OpenSSL's own way to name the system's authorities.
        env={"SSL_CERT_FILE": str(new.ca_file)},
    )
    running.wait_for("joined", times=2)
    ann.send("NAMES #Übung")
    assert "quiz_" in ann.expect("353", "ann").params[-1].split()
    squatter.send("QUIT")
    ann.expect("NICK", "^quiz$", sender="quiz_")
    assert running.read("matches") == []
