"""The revisions that lead up to a rules revision."""

from uuid import UUID

from characters.models import RulesRevision

_LINEAGE = """
WITH RECURSIVE lineage (id, previous_id, age) AS (
  SELECT id, previous_id, 0 FROM characters_rulesrevision WHERE id = %s
  UNION ALL
  SELECT earlier.id, earlier.previous_id, age + 1
  FROM characters_rulesrevision earlier JOIN lineage ON earlier.id = lineage.previous_id
)
SELECT id FROM lineage ORDER BY age
"""


def lineage(revision_id: UUID) -> list[UUID]:
    """From this one back to the first."""
    return [revision.pk for revision in RulesRevision.objects.raw(_LINEAGE, [revision_id.hex])]
