"""Which refusals are about our own account, whether they come from the SMTP server or back as a bounce."""

import re

_QUOTA = (
    r"\b(?:[45]\.4\.5|5\.7\.(?:23[236]|70[58]|750)|5\.1\.90|5\.2\.25[1-5])\b(?!\.\d)"
    r"|(?:sending|submission|relay|daily|hourly) ?(?:(?:rate|message|mail|email|recipient|send) )?(?:limit|quota)"
    r"|limit\s+for\s+sending|STOREDRV\.Submission"
)
_LOGIN_OR_SENDER = (
    r"\b(?:5\.7\.(?:8|9|14|30|57|60|139)|5\.1\.8|551[ -]5\.7\.1)\b(?!\.\d)"
    r"|authentication (?:is )?required|sender address rejected|SendAsDenied"
    r"|relay(?:ing)? (?:access )?(?:denied|not permitted)|unable to relay"
)


def blames_our_quota(answer: str) -> bool:
    return bool(re.search(_QUOTA, answer, re.IGNORECASE))


def blames_our_account(answer: str) -> bool:
    """Only for our own server's answer. In a bounce, "Relay access denied" is about the recipient's domain."""
    return blames_our_quota(answer) or bool(re.search(_LOGIN_OR_SENDER, answer, re.IGNORECASE))
