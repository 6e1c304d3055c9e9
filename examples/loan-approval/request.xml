<application xmlns="urn:staffel:example:loans">
  <name>Ada Lovelace</name>
  <amount>7500</amount>
</application>
