using UnityEngine;

public class Player : MonoBehaviour
{
    public float speed = 5f;
    public float force = 8f;
    private Rigidbody2D rb;
    private Animator anim;
    private float stamina = 100f;

    void Start()
    {
        rb = GetComponent<Rigidbody2D>();
        anim = GetComponent<Animator>();
    }

    void Update()
    {
        float x = Input.GetAxis("Horizontal");
        rb.velocity = new Vector2(x * speed, 0);
        if (Input.GetButton("Jump"))
        {
            Jump();
        }
        if (Input.GetButton("Dash"))
        {
            Dash();
        }
        if (Input.GetButton("Slam"))
        {
            Slam();
        }
        if (Input.GetButton("Roll"))
        {
            Roll();
        }
    }

    void Jump()
    {
        if (stamina < 10f)
        {
            return;
        }
        stamina -= 10f;
        rb.AddForce(Vector2.up * force);
        anim.SetTrigger("Jump");
        Debug.Log("stamina: " + stamina);
    }

    void Dash()
    {
        if (stamina < 10f)
        {
            return;
        }
        stamina -= 10f;
        rb.AddForce(Vector2.right * force);
        anim.SetTrigger("Dash");
        Debug.Log("stamina: " + stamina);
    }

    void Slam()
    {
        if (stamina < 10f)
        {
            return;
        }
        stamina -= 10f;
        rb.AddForce(Vector2.down * force);
        anim.SetTrigger("Slam");
        Debug.Log("stamina: " + stamina);
    }

    void Roll()
    {
        if (stamina < 10f)
        {
            return;
        }
        stamina -= 10f;
        rb.AddForce(Vector2.left * force);
        anim.SetTrigger("Roll");
        Debug.Log("stamina: " + stamina);
    }
}
