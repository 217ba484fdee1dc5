from typing import Annotated, Literal

import pytest
from pydantic import Field, ValidationError

from paperpitch.server.web.models import Input
from paperpitch.server.web.validation import fault_message
from tests.serving import Guest


class Form(Input):
    grade: Annotated[int, Field(le=5)] | Literal[""] = ""
    level: Literal["random"] | int = 1
    sizes: dict[Annotated[str, Field(max_length=5)], int | bool] = Field({})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"grade": 6}, "the field 'grade': it must be at most 5"),
        ({"level": []}, "the field 'level': it must be one of 'random'"),
        ({"sizes": {"width": []}}, "the field 'width': it must be a whole number"),
        ({"sizes": {"breadth": 1}}, "the field 'breadth': its length must be at most 5"),
        ({"int": 1}, "the field 'int': there is no such field"),
    ],
)
def test_a_fault_names_the_field_and_never_its_type(given, message):
    with pytest.raises(ValidationError) as caught:
        Form.model_validate(given)
    assert str(fault_message(caught.value)) == message


def test_a_page_is_told_a_fields_label_and_a_program_its_name(server):
    def told(**headers):
        answer = Guest(server, headers=headers).post(
            "/api/tables", json={"game": "bounce", "stake": -1}
        )
        return answer.json()["detail"]

    assert told(referer=f"{server.url}/games/bounce") == "“Stake”: it must be at least 0"
    assert told() == "the field 'stake': it must be at least 0"
