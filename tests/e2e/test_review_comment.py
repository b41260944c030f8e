"""`review --github-pr`: one comment on a pull request, against a scripted GitHub."""

import pytest

from github_server import TOKEN, GitHub

pytest_plugins = ["review_fixtures"]


def comment(changed, github, *more, **change):
    project, args = changed(**change)
    return project.run("review", *args, "--github-pr", 42, *more, env=github.env)


@pytest.mark.parametrize("user", [None, {"login": "release-robot", "type": "User"}])
def test_one_comment_is_kept_across_pages(changed, user):
    stranger = {"login": "stranger", "type": "User"}
    with GitHub(user) as github:
        assert comment(changed, github).code == 0
        (first,) = github.comments
        github.comments.clear()
        copy = github.add(first["body"], stranger)
        for _ in range(230):
            github.add("Looks good.", stranger)
        ours = github.add(first["body"])

        done = comment(changed, github, model="stg_orders", old="channel,", new="")

    assert (done.code, len(github.comments), copy["body"]) == (1, 232, first["body"])
    assert "🔴 high" in ours["body"]
    assert 'n1["channel_mix"]:::failing' in ours["body"]
    assert TOKEN not in done.stdout + done.stderr


def test_rate_limits_are_waited_out_and_a_lost_answer_makes_no_second_comment(changed):
    limits = [
        (403, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 1}, {"message": "API rate limit"}),
        (429, {"retry-after": 0}, {}),
    ]

    def interfere(method):
        if method == "POST" and not limits:
            github.add(marker)
            return 502, {}, "Bad gateway"
        return limits.pop() if limits else None

    with GitHub() as github:
        comment(changed, github)
        marker = github.comments.pop()["body"].splitlines()[0]
        github.interfere = interfere
        assert comment(changed, github).code == 0
    (only,) = github.comments
    assert "filter-changed" in only["body"]


def test_a_strangers_copy_is_left_alone_when_the_tokens_user_is_slow_to_come(changed):
    with GitHub() as github:
        comment(changed, github)
        marker = github.comments.pop()["body"].splitlines()[0]
        copy = github.add(marker, {"login": "stranger", "type": "User"})
        answers = [None, (502, {}, "Bad gateway")]
        github.interfere = lambda method: answers.pop(0) if answers else None
        assert comment(changed, github).code == 0
    assert (copy["body"], len(github.comments)) == (marker, 2)


def test_a_forks_read_only_token_leaves_the_verdict_as_it_is(changed):
    refusal = 403, {}, {"message": "Resource not accessible by integration"}
    with GitHub() as github:
        github.interfere = lambda method: None if method == "GET" else refusal
        done = comment(changed, github)
    assert (done.code, github.comments) == (0, [])
    assert "did not comment" in done.stderr and "filter-changed" in done.stdout


def test_a_failure_to_comment_is_an_error_and_keeps_the_report(changed):
    with GitHub() as github, GitHub() as elsewhere:
        github.interfere = lambda method: (403, {"retry-after": 3000}, {"message": "slow down"})
        done = comment(changed, github)
        assert (done.code, github.methods) == (2, ["GET"])
        assert "3000 seconds" in done.stderr
        assert "filter-changed" in done.stdout

        github.interfere, github.link_base = (lambda method: None), elsewhere.url
        for _ in range(101):
            github.add("Looks good.")
        assert (comment(changed, github).code, elsewhere.methods) == (2, [])

        github.env["GITHUB_TOKEN"] = "wrong"
        assert "Bad credentials" in comment(changed, github).stderr
        assert "OWNER/NAME" in comment(changed, github, "--github-repo", "acme/data/../x").stderr
        github.env["GITHUB_TOKEN"] = None
        assert "GITHUB_TOKEN is not set" in comment(changed, github).stderr


def test_a_long_review_fits_one_comment(changed):
    project, args = changed()
    project.write({f"notes/{'é' * 100}{n}.txt": "" for n in range(700)})
    with GitHub() as github:
        assert project.run("review", *args, "--github-pr", 42, env=github.env).code == 0
    (only,) = github.comments
    assert "filter-changed" in only["body"]
    assert "Left out for size" in only["body"]


def test_the_jinja_under_review_cannot_read_the_token(bookshop):
    leak = "where channel <> '{{ env_var('GITHUB_TOKEN', 'unset') }}' group by"
    file = "models/marts/channel_mix.sql"
    bookshop.write({file: bookshop.read(file).replace("group by", leak)})
    with GitHub() as github:
        bookshop.run("review", "--github-pr", 42, env=github.env)
    assert "'unset'" in github.comments[0]["body"]
