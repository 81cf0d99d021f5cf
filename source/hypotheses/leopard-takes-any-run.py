"""A 豹 beats a run of any length."""

from kanhu_rules import claim, replaces


@replaces("douhu.bao_meets_run")
def any_run(reply, edition):
    return reply.kind == "bao" or edition()


@claim
def no_run_is_safe(contests, expect):
    """Whatever run is led, a Leopard takes it."""
    for contest in contests("shun", "bao"):
        expect(contest, taken=True)
