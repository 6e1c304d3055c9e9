<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:t="urn:t">
  <xsl:param name="t:factor"/>
  <xsl:template match="t:box"><t:crate><t:sum><xsl:value-of select="sum(*) * $t:factor"/></t:sum></t:crate></xsl:template>
  <xsl:template match="t:a">text of <xsl:value-of select="."/></xsl:template>
  <xsl:template match="t:b"><xsl:message terminate="yes">b is not wanted</xsl:message></xsl:template>
</xsl:stylesheet>
